import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

const PLUGINS = [remarkGfm];

const COMPONENTS: Components = {
  // Loading an image would tell its host that, and what, the model wrote.
  img: ({ alt, src }) => <code>{`![${alt ?? ""}](${String(src ?? "")})`}</code>,
  a: ({ href, children }) => (
    <a href={href || undefined} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
};

/** HTML in the text is shown as text. */
export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={PLUGINS} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
