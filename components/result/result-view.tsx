import type { ReactNode } from "react";
import { hasContent } from "@/lib/session/result-content";
import type { ResultContent } from "@/lib/session/types";
import { CodeView } from "../ui/code-view";
import { ResultImages } from "./result-images";

export function ResultView({ label, content }: { label: string; content: ResultContent }): ReactNode {
  const { text, images } = content;
  if (!hasContent(content)) return <p className="code text-muted">Empty</p>;
  return (
    <div>
      {text !== "" && (
        <CodeView label={label} text={text} isPlain={!/^\s*[[{]/.test(text)} className="-mx-3 -my-2 max-h-64" />
      )}
      <ResultImages images={images} />
    </div>
  );
}
