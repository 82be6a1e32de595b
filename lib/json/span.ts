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
  const start = longestRun(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const end = longestRun(shorter - start, (from, to) => fromEnd(a, from, to) === fromEnd(b, from, to));
  return { start, end };
}

/** By halving, since the engine compares a stretch many times faster than a loop compares its characters. */
function longestRun(most: number, isSame: (from: number, to: number) => boolean): number {
  let run = 0;
  for (let limit = most; run < limit; ) {
    const middle = Math.ceil((run + limit) / 2);
    if (isSame(run, middle)) run = middle;
    else limit = middle - 1;
  }
  return run;
}
