/** The index just past the string that opens at `start`, or the text's length if it never closes. */
export function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

export type TokenKind = "key" | "string" | "literal" | "punctuation" | "space";

const WORD_OR_SPACE = /\s+|[^\s"{}[\],:]+/y;
const COLON_AHEAD = /\s*:/y;

/** Splits any text into JSON's tokens, losing no character. It never fails, so it also serves half-written JSON. */
export function forEachToken(text: string, visit: (kind: TokenKind, token: string) => void): void {
  let at = 0;
  while (at < text.length) {
    const first = text.charAt(at);
    let end = at + 1;
    let kind: TokenKind = "punctuation";
    if (first === '"') {
      end = endOfString(text, at);
      COLON_AHEAD.lastIndex = end;
      kind = COLON_AHEAD.test(text) ? "key" : "string";
    } else if (!"{}[],:".includes(first)) {
      WORD_OR_SPACE.lastIndex = at;
      WORD_OR_SPACE.test(text);
      end = WORD_OR_SPACE.lastIndex;
      kind = first.trim() === "" ? "space" : "literal";
    }
    visit(kind, text.slice(at, end));
    at = end;
  }
}
