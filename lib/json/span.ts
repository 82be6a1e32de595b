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
  let start = 0;
  while (start < shorter && a[start] === b[start]) start++;
  let end = 0;
  while (end < shorter - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return { start, end };
}
