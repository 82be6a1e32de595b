import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import type { Span } from "@/lib/json/span";
import { suitsMarkdown } from "@/lib/wire/suits-markdown";
import { CodeView } from "../ui/code-view";
import { JsonText } from "../ui/json-text";

/** Past this, laying text out as prose is slow. */
const LONGEST_PROSE = 20_000;
const ARRIVING_TAIL = 4000;

let loadedMarkdown: ComponentType<{ text: string }> | undefined;

interface ProseProps {
  text: string;
  isArriving?: boolean;
  isMarkdown?: boolean;
  mark?: Span;
}

export function Prose({ text, isArriving, isMarkdown, mark }: ProseProps): ReactNode {
  const isLong = text.length > LONGEST_PROSE;
  const wantsMarkdown = isMarkdown && !isArriving && !isLong && suitsMarkdown(text);
  const [Markdown, setMarkdown] = useState(() => loadedMarkdown);
  useEffect(() => {
    if (!wantsMarkdown) return;
    const load = async (): Promise<void> => {
      loadedMarkdown = (await import("./markdown")).Markdown;
      setMarkdown(() => loadedMarkdown);
    };
    // Without it the text still shows, as it was written.
    load().catch(() => undefined);
  }, [wantsMarkdown]);

  if (wantsMarkdown && Markdown) return <Markdown text={text} />;
  if (isLong && !isArriving)
    return <CodeView label="Long text" text={text} mark={mark} isPlain className="h-96 rounded-md border" />;
  return (
    <p className="wrap-anywhere whitespace-pre-wrap leading-relaxed">
      {isLong ? `…${text.slice(-ARRIVING_TAIL)}` : <JsonText text={text} isPlain mark={mark} />}
    </p>
  );
}
