import { countLeading } from "@/lib/json/search";
import type { Span } from "@/lib/json/span";
import type { Trace } from "./reading";

/** The frames that wrote any of `span`, each with the characters that it wrote in all. */
export function piecesOf({ frames, ends }: Trace, span: Span): Map<number, Span> {
  const pieces = new Map<number, Span>();
  for (let at = firstEndAfter(ends, span.start); at < ends.length && (ends[at - 1] ?? 0) < span.end; at++) {
    const frame = frames[at] ?? 0;
    pieces.set(frame, { start: pieces.get(frame)?.start ?? ends[at - 1] ?? 0, end: ends[at] ?? 0 });
  }
  return pieces;
}

export function firstEndAfter(ends: number[], offset: number): number {
  return countLeading(ends.length, (position) => (ends[position] as number) <= offset);
}
