import type { ReactNode } from "react";
import type { HighlightedCode } from "@/lib/browser/workers/code.worker";
import { type TokenKind, tokensBetween } from "@/lib/export/code/highlight";
import type { Span } from "@/lib/json/span";

const COLOURS: Record<TokenKind, string> = {
  comment: "text-muted",
  string: "text-good",
  keyword: "text-accent",
  number: "text-warn",
  key: "text-key",
};

/** A part of the code, in colour. */
export function Highlighted({ code: { text, highlights }, span }: { code: HighlightedCode; span: Span }): ReactNode {
  const pieces: ReactNode[] = [];
  let shown = span.start;
  for (const { start, end, kind } of tokensBetween(highlights, span.start, span.end)) {
    pieces.push(
      text.slice(shown, start),
      <span key={start} className={COLOURS[kind]}>
        {text.slice(start, end)}
      </span>,
    );
    shown = end;
  }
  return [...pieces, text.slice(shown, span.end)];
}
