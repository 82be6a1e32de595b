import { spaceBefore } from "@/lib/json/edit-entries";
import type { Span } from "@/lib/json/span";

/** Something that Python or Node prints among data, but that its parser would not take. */
export interface Mark extends Span {
  /** What the parser sees in its place, padded with spaces. */
  standIn: string;
  /** The value that it stands for. Without `json` it is left out, as JSON leaves out a function. */
  value?: { json?: string };
  /** Of the value that follows. */
  className?: string;
  /** Why and how something is missing here. `at` lies in the value that lacks it. */
  cut?: { message: string; at: number };
}

const NODE_ADVICE = "Log it with `JSON.stringify(value)` to get it whole";
export const GENERAL_ADVICE = "Log it whole, with `JSON.stringify(value)` or `json.dumps(value)`";

type Meaning = Omit<Mark, keyof Span>;
type Reading = (found: RegExpExecArray, text: string) => Meaning;

const BLANK: Meaning = { standIn: "" };
const valued = (json?: string): Meaning => ({ standIn: "0", value: { json } });

function cutValue({ 0: printed, index }: RegExpExecArray, advice: string): Meaning {
  const message = `the logger printed ${printed} in place of the value. ${advice}`;
  return { ...valued("null"), cut: { message, at: index } };
}

function cutEntries({ 1: printed, index }: RegExpExecArray, advice: string): Meaning {
  return { ...BLANK, cut: { message: `the logger printed \`${printed}\` in place of the rest. ${advice}`, at: index } };
}

const cutString: Reading = ({ 0: printed, index }) => ({
  ...BLANK,
  cut: { message: `the logger ended this string with \`${printed}\`. ${NODE_ADVICE}`, at: index - 1 },
});

const ellipsis: Reading = (found, text) => {
  const before = text.charAt(found.index - spaceBefore(text, found.index).length - 1);
  const keepsComma = found[0].endsWith(",") && !",[{(".includes(before);
  if (before !== ":" && before !== "=") return { ...cutEntries(found, GENERAL_ADVICE), standIn: keepsComma ? "," : "" };
  const message = `the logger printed \`${found[1]}\` in place of the value. ${GENERAL_ADVICE}`;
  return { standIn: keepsComma ? "0," : "0", value: { json: "null" }, cut: { message, at: found.index } };
};

const IN_ANGLES: [RegExp, Reading][] = [
  [/<ref \*\d+>/y, () => BLANK],
  [/<[\w.]+: '([^'\n]{0,200})'>/y, (found) => valued(JSON.stringify(found[1]))],
  [/<[\w.]+: (-?\d+)>/y, (found) => valued(found[1])],
  [/<[\w.]*\b(?:NotGiven|Omit)\b[^<>\n]{0,80}>/y, () => valued()],
  [/(<\.\.\. \d+ [\w ]{1,40} \.\.\.>),?/y, (found) => cutEntries(found, GENERAL_ADVICE)],
  [/<\.\.\. [\w ]{1,40} \.\.\.>/y, (found) => cutValue(found, GENERAL_ADVICE)],
  [/<(?:Recursion on|\w+ len=)[^<>\n]{0,80}>/y, (found) => cutValue(found, GENERAL_ADVICE)],
  [/<\w(?:[^<>\n]|<[^<>\n]{0,80}>){0,300}>/y, (found) => valued(JSON.stringify(found[0]))],
];

const SYMBOL_KEY: [RegExp, Reading] = [/\[?Symbol\([^)\n]{0,80}\)\]?(?=:)/y, () => valued()];

/** As in `ParsedMessage[TypeVar](…)`. */
export const TYPE_ARGUMENTS = /\[[\w.,~ [\]]{1,100}\]/;

const IN_BRACKETS: [RegExp, Reading][] = [
  [new RegExp(`(?<=\\w)${TYPE_ARGUMENTS.source}(?=\\()`, "y"), () => BLANK],
  [/\[(?:cause|errors|stack|message)\](?=:)/y, () => valued()],
  [/\[(?:Object|Module): null prototype\] (?=\{)/y, () => BLANK],
  [/\[(?:(?:Async)?(?:Generator)?Function[:\s\]]|class |Getter|Setter)(?:(?<=\])|[^\]\n]{0,80}\])/y, () => valued()],
  [/\[(?:Circular(?: \*\d+)?|Object: null prototype|Object \.\.\.)\]/y, (found) => cutValue(found, NODE_ADVICE)],
  [/\[(?!(?:True|False|None)\])(?=\w{0,60}[a-z])_?[A-Z]\w{1,60}\]/y, (found) => cutValue(found, NODE_ADVICE)],
  SYMBOL_KEY,
];

const AFTER_DOTS: [RegExp, Reading][] = [
  [/\.\.\. \d+ more characters?/y, cutString],
  [/(\.\.\. \d+ more items?),?/y, (found) => cutEntries(found, NODE_ADVICE)],
  [/(\.\.\.|…)(?![\w$[{(]),?/y, ellipsis],
];

const IN_WORDS: [RegExp, Reading][] = [
  [/(_?[A-Z][\w$]*)(?:\(\d+\))?(?: \[[\w :]{1,60}\](?= ))? (?=[{[])/y, (found) => ({ ...BLANK, className: found[1] })],
  [/\d{4}-\d\d-\d\dT[\d:.]+Z/y, (found) => valued(JSON.stringify(found[0]))],
  [/as const\b/y, () => BLANK],
  SYMBOL_KEY,
];

const MAP_ARROW: [RegExp, Reading][] = [[/(?<=["'] ?)=>/y, () => ({ standIn: ":" })]];
/** Web pages and chat programs put these in place of spaces. */
export const ODD_SPACES = "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000";
const ODD_SPACE_RUN: [RegExp, Reading][] = [[new RegExp(`[${ODD_SPACES}]+`, "y"), () => ({ standIn: " " })]];
const BY_FIRST_CHARACTER: Record<string, [RegExp, Reading][]> = {
  "<": IN_ANGLES,
  "[": IN_BRACKETS,
  ".": AFTER_DOTS,
  "…": AFTER_DOTS,
  "=": MAP_ARROW,
  ...Object.fromEntries([...ODD_SPACES].map((space) => [space, ODD_SPACE_RUN])),
};

/** `start` is outside any string. */
export function markAt(text: string, start: number): Mark | undefined {
  for (const [pattern, read] of BY_FIRST_CHARACTER[text.charAt(start)] ?? IN_WORDS) {
    pattern.lastIndex = start;
    const found = pattern.exec(text);
    if (found) return { start, end: start + found[0].length, ...read(found, text) };
  }
  return undefined;
}

/** The text of `span` with every mark replaced, and each other character in its place. */
export function withStandIns(text: string, span: Span, marks: Mark[]): string {
  let at = span.start;
  let result = "";
  for (const mark of marks) {
    result += text.slice(at, mark.start) + mark.standIn.padEnd(mark.end - mark.start);
    at = mark.end;
  }
  return result + text.slice(at, span.end);
}
