import { countLeading } from "@/lib/json/search";
import type { Language } from "./kinds";

export const TOKEN_KINDS = ["comment", "string", "keyword", "number", "key"] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** Three numbers for each coloured token, in order: its start, its end and its position in `TOKEN_KINDS`. */
export type Highlights = Uint32Array;

const words = (list: string): Set<string> => new Set(list.split(" "));

// Enough for the code that is written here, which holds no regular expression with a quote in it.
const GRAMMARS: Record<Language, { token: RegExp; keywords: Set<string> }> = {
  typescript: {
    token: /(\/\/.*|\/\*\*.*)|(["`])|(\d[\w.]*)|[\w$]+/g,
    keywords: words(
      "as async await break catch const continue delete else false for from function if import in let new null of return throw true try type typeof undefined",
    ),
  },
  python: {
    token: /(#.*)|("""|")|(\d[\w.]*)|\w+/g,
    keywords: words(
      "False None True and as break continue def elif else except for from if import in is not or raise return try with",
    ),
  },
  shell: { token: /(#.*)|(["'])|(--[\w-]+)|\\.|\w+/g, keywords: words("curl printf") },
  json: { token: /(\/\/.*)|(")|(-?\d[\w.+-]*)|\w+/g, keywords: words("false null true") },
};

export function highlight(text: string, language: Language): Highlights {
  const { token, keywords } = GRAMMARS[language];
  const found: number[] = [];
  token.lastIndex = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const [word, comment, quote, number] = match;
    const isProperty = text[match.index - 1] === "." || (language === "typescript" && text[token.lastIndex] === ":");
    let kind: TokenKind | undefined = keywords.has(word) && !isProperty ? "keyword" : undefined;
    if (comment) kind = "comment";
    if (number) kind = "number";
    if (quote) {
      token.lastIndex = endOfQuoted(text, token.lastIndex, quote);
      kind = text[token.lastIndex] === ":" ? "key" : "string";
    }
    if (kind) found.push(match.index, token.lastIndex, TOKEN_KINDS.indexOf(kind));
  }
  return Uint32Array.from(found);
}

function endOfQuoted(text: string, from: number, quote: string): number {
  for (let at = text.indexOf(quote, from); at !== -1; at = text.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    // Only the shell is written with single quotes, and nothing escapes those.
    if (quote === "'" || backslashes % 2 === 0) return at + quote.length;
  }
  return text.length;
}

/** The coloured tokens that lie in a part of the text, cut to fit it. */
export function tokensBetween(
  highlights: Highlights,
  start: number,
  end: number,
): { start: number; end: number; kind: TokenKind }[] {
  const at = (token: number, field: number): number => highlights[token * 3 + field] ?? Number.POSITIVE_INFINITY;
  const first = countLeading(highlights.length / 3, (token) => at(token, 1) <= start);
  const tokens = [];
  for (let token = first; at(token, 0) < end; token++) {
    const kind = TOKEN_KINDS[at(token, 2)] as TokenKind;
    tokens.push({ start: Math.max(start, at(token, 0)), end: Math.min(end, at(token, 1)), kind });
  }
  return tokens;
}
