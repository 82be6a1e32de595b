import { Fragment, type ReactNode } from "react";
import type { Span } from "@/lib/json/span";

/** Indented further than a wrapped line is by default, and long enough to wrap in a narrow pane. */
const DEEP_LONG_LINE = /^(?=.{40})( {4,}).*/gm;

interface IndentedLinesProps {
  text: string;
  paint(span: Span): ReactNode;
}

/** Wraps a line under its own start. The line ends stay in the text, so that a copy of it is exact. */
export function IndentedLines({ text, paint }: IndentedLinesProps): ReactNode {
  const pieces: ReactNode[] = [];
  let painted = 0;
  for (const { 0: line, 1: indent = "", index: start } of text.matchAll(DEEP_LONG_LINE)) {
    const end = start + line.length;
    pieces.push(
      <Fragment key={start}>
        {paint({ start: painted, end: start })}
        <span
          className="inline-block w-full align-top"
          style={{ textIndent: `min(${indent.length + 2}ch, 50%) hanging` }}
        >
          {paint({ start, end })}
        </span>
      </Fragment>,
    );
    painted = end;
  }
  return (
    <>
      {pieces}
      {paint({ start: painted, end: text.length })}
    </>
  );
}
