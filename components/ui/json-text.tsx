import { memo, type ReactNode } from "react";
import type { Span } from "@/lib/json/span";
import { forEachToken, type TokenKind } from "@/lib/json/tokens";

const COLOURS: Partial<Record<TokenKind, string>> = { key: "text-key", string: "text-good" };
const LITERAL = /^(-?\d[\d.eE+-]*|true|false|null)$/;

type Run = Span & { colour?: string };

interface JsonTextProps {
  text: string;
  isPlain?: boolean;
  /** Characters to light up. */
  mark?: Span;
}

/** Colours JSON, whole or half-written, without changing a character. */
export const JsonText = memo(function JsonText({ text, isPlain, mark }: JsonTextProps): ReactNode {
  const runs = isPlain ? [{ start: 0, end: text.length }] : colouredRuns(text);
  const between = (from: number, to: number): ReactNode[] =>
    runs.map(({ start, end, colour }: Run) => {
      const piece = text.slice(Math.max(start, from), Math.min(end, to));
      if (!piece || !colour) return piece;
      return (
        <span key={start} className={colour}>
          {piece}
        </span>
      );
    });
  if (!mark) return between(0, text.length);
  return (
    <>
      {between(0, mark.start)}
      <mark>{between(mark.start, mark.end)}</mark>
      {between(mark.end, text.length)}
    </>
  );
});

function colouredRuns(text: string): Run[] {
  const runs: Run[] = [];
  let start = 0;
  forEachToken(text, (kind, token) => {
    const colour = COLOURS[kind] ?? (kind === "literal" && LITERAL.test(token) ? "text-warn" : undefined);
    const end = start + token.length;
    const last = runs.at(-1);
    if (last && !last.colour && !colour) last.end = end;
    else runs.push({ start, end, colour });
    start = end;
  });
  return runs;
}
