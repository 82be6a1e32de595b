import type { Span } from "@/lib/json/span";
import { DATE, TIME } from "./dates";
import { EXPRESSION, NUMBER } from "./numbers";

export type LiteralKind =
  | "quoted"
  | "speech"
  | "expression"
  | "sql"
  | "url"
  | "email"
  | "path"
  | "date"
  | "time"
  | "id"
  | "number"
  | "currency";

/** Something in a message that could be an argument. Names and phrases are told by their words, the rest by form. */
export interface Mention extends Span {
  kind: LiteralKind | "name" | "phrase" | "option";
  text: string;
}

const QUOTED =
  /```(?:\w{0,20}\n)?([^`]+?)\n?```|`([^`]+)`|"([^"]+)"|“([^“”]+)”|(?<![\p{L}\d])['‘]((?:[^'‘’\n]|(?<=\p{L})['’](?=\p{L})){1,500})['’](?![\p{L}\d])/gu;
/** What follows "saying" or a colon is content to pass on, rather than more of the request. */
const SPEECH =
  /(?:\b(?:saying|that says|to say|(?:telling|tell) (?:him|her|them))(?: that)?:?|:(?=\s))\s+(\S[\s\S]*)/gi;

/** These may hold other mentions. */
const ENCLOSING: [LiteralKind, RegExp][] = [
  ["quoted", QUOTED],
  ["speech", SPEECH],
];

/** In order of precedence: text that one has matched is hidden from those below it. */
const EXCLUSIVE: [LiteralKind, RegExp][] = [
  [
    "sql",
    /\b(?:SELECT |INSERT INTO |UPDATE \w+ SET |DELETE FROM |(?:CREATE|DROP|ALTER) TABLE |select (?:\*|count\(|[\w, ]{1,80} from ))[^;`]*;?/g,
  ],
  ["url", /\b(?:https?:\/\/|www\.)[^\s<>"'`”]*[^\s<>"'`”.,;:!?)]/gi],
  ["email", /(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/g],
  ["url", /(?<![\w./-])(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|io|dev|edu|gov)\b(?:\/[\w/-]*)?/gi],
  ["path", /(?<=["'`“])(?:~|\.{1,2}|[a-z]:)?[/\\][^"'`”\n/\\.]{0,100}[/\\.][^"'`”\n]{1,400}(?=["'`”])/gi],
  [
    "path",
    /(?<![^\s"'`(“])(?:(?:~|\.{1,2})?\/[a-z_.][\w./-]*(?<!\.)|[a-z]:\\[\w.\\-]*(?<!\.)|[\w./-]{2,200}\.[a-z][a-z\d]{0,4}\b|[a-z_][\w.-]{0,60}\/[\w./-]*(?<!\.))/gi,
  ],
  [
    "id",
    /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b\d{1,3}(?:\.\d{1,3}){2,3}\b|(?<!\w)\+\d[\d -]{6,18}\d|\b\d{3}-\d{3}-\d{4}\b/gi,
  ],
  ["date", DATE],
  ["time", TIME],
  ["id", /(?<![\w-])(?:[#@][a-z][\w-]*|(?=[\w-]{0,60}[\d_])[a-z][\w-]*|\d{1,20}[a-z]{1,20}\d[\w-]*)/gi],
  ["expression", EXPRESSION],
  ["number", NUMBER],
  ["currency", /[$€£¥]|\b(?:dollars?|euros?|yen)\b/gi],
];

const HIDDEN = "\0";

/** The mentions that their form gives away, and the text with the exclusive ones blanked out. */
export function findLiterals(text: string): { literals: Mention[]; rest: string } {
  const literals = ENCLOSING.flatMap(([kind, pattern]) => matches(text, kind, pattern));
  let rest = text;
  for (const [kind, pattern] of EXCLUSIVE) {
    for (const mention of matches(rest, kind, pattern)) literals.push(mention);
    // The numbers in an expression are mentions too.
    if (kind !== "expression") rest = rest.replace(pattern, (found) => HIDDEN.repeat(found.length));
  }
  return { literals, rest };
}

function matches(text: string, kind: LiteralKind, pattern: RegExp): Mention[] {
  return Array.from(text.matchAll(pattern), (match) => {
    const [found, ...groups] = match;
    const content = groups.find((group) => group !== undefined) ?? found;
    return { kind, text: content.trim(), start: match.index, end: match.index + found.length };
  });
}
