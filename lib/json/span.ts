import { countLeading } from "./search";

/** Characters of a text, from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** The part of `span` that lies in `within`, counted from the start of that. */
export function spanWithin(span: Span | undefined, within: Span): Span | undefined {
  if (!span || !overlaps(span, within)) return undefined;
  return {
    start: Math.max(span.start, within.start) - within.start,
    end: Math.min(span.end, within.end) - within.start,
  };
}

/** How many characters two texts share at their start, and then at their end. */
export function sharedEnds(a: string, b: string): { start: number; end: number } {
  const shorter = Math.min(a.length, b.length);
  // The engine compares whole stretches many times faster than a loop compares their characters.
  const start = countLeading(shorter, (last) => a.slice(0, last + 1) === b.slice(0, last + 1));
  const end = countLeading(shorter - start, (last) => a.slice(-last - 1) === b.slice(-last - 1));
  return { start, end };
}
