import type { Span } from "@/lib/json/span";

/** No value that is like a key is shorter. */
const OPENING_LENGTH = 8;
/** The start of a word, which in a string or a URL may follow an escape. */
const WORD_START = /(?<![A-Za-z\d])\S|(?<=\\[nrt]|%[\dA-F]{2})\S/g;

/** Finds these keys, as they are and as JSON and URLs spell them. One pass, since a log can hold thousands. */
export function finderOf(keys: string[]): (text: string) => Span[] {
  const spellings = new Set(
    keys.flatMap((key) => [key, key.replaceAll("/", "\\/"), encodeURIComponent(key.toWellFormed())]),
  );
  const lengthsByOpening = new Map<string, Set<number>>();
  for (const spelling of spellings) {
    const opening = spelling.slice(0, OPENING_LENGTH);
    lengthsByOpening.set(opening, (lengthsByOpening.get(opening) ?? new Set<number>()).add(spelling.length));
  }
  return (text) => {
    const spans: Span[] = [];
    if (spellings.size === 0) return spans;
    for (const { index: start } of text.matchAll(WORD_START)) {
      for (const length of lengthsByOpening.get(text.slice(start, start + OPENING_LENGTH)) ?? []) {
        const end = start + length;
        if (end <= text.length && spellings.has(text.slice(start, end))) spans.push({ start, end });
      }
    }
    return spans;
  };
}
