import { type Excerpt, ExcerptBuilder, type Quoting } from "./excerpt";
import { indexOrEnd } from "./outline";

/** No prefix is longer, which keeps the work at each place in a long line constant. */
export const HEAD_REACH = 300;
const LOG_SIGN = /\d\d:\d\d:\d\d|\b(?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR)\b|\[(?:trace|debug|info|warn|error)\]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colours start with the escape character.
const COLOUR = /\x1b\[[\d;]*[A-Za-z]/g;

export function withoutColours(outer: Excerpt): Excerpt {
  if (!outer.text.includes("\x1b[")) return outer;
  return new ExcerptBuilder(outer).unescape({ start: 0, end: outer.text.length }, COLOUR, () => "").build();
}

/** What stands before `offset` on its line, as far back as a prefix can reach. */
export function headOf(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - HEAD_REACH), offset);
  return before.slice(before.lastIndexOf("\n") + 1);
}

export const isLogLine = (head: string): boolean => LOG_SIGN.test(head);

/** What a logger puts before each of several lines. Times and counters may differ. */
export class LinePrefix {
  private readonly pattern: RegExp;

  constructor(readonly sample: string) {
    const visible = sample.trimEnd();
    const shape = visible.split(/\d+/).map(RegExp.escape).join("\\d+");
    this.pattern = new RegExp(`${shape}(?:${sample.slice(visible.length)}|(?=[ \\t]*(?:\\r?\\n|$)))`, "y");
  }

  /** Where the line's own text starts, if it has this prefix. */
  endIn(text: string, lineStart: number): number | undefined {
    this.pattern.lastIndex = lineStart;
    return this.pattern.test(text) ? this.pattern.lastIndex : undefined;
  }
}

/** The prefix that `head` shares with the line at `lineStart`, if it is more than indentation. */
export function sharedPrefix(head: string, text: string, lineStart: number): LinePrefix | undefined {
  const tokensOf = (line: string): string[] => line.match(/\d+|\D/g) ?? [];
  const [own, other] = [tokensOf(head), tokensOf(text.slice(lineStart, lineStart + HEAD_REACH))];
  const differs = own.findIndex(
    (token, index) => token !== other[index] && !/^\d+ \d+$/.test(`${token} ${other[index]}`),
  );
  const shared = own.slice(0, differs === -1 ? undefined : differs).join("");
  const sample = /^[^"'{]*[\s:|\]>]/.exec(shared)?.[0];
  return sample?.trim() ? new LinePrefix(sample) : undefined;
}

/** From `start` to the last of the lines after it that have the prefix, without that. `end` is in the outer text. */
export function unprefixed(outer: Excerpt, start: number, prefix: LinePrefix): { lines: Excerpt; end: number } {
  const { text } = outer;
  const quoting: Quoting = {
    open: "",
    close: "",
    escape: (added) => added.replaceAll("\n", () => `\n${prefix.sample}`),
  };
  const builder = new ExcerptBuilder(outer);
  for (let at = start; ;) {
    const end = indexOrEnd(text, "\n", at);
    builder.copy({ start: at, end }, quoting);
    const next = end < text.length ? prefix.endIn(text, end + 1) : undefined;
    if (next === undefined) return { lines: builder.build(), end };
    builder.decode({ start: end, end: next }, "\n", quoting);
    at = next;
  }
}

/** Whether the line after `lineEnd` goes on with a value that is still open, or starts the log's next record. */
export function continuesAfter(text: string, lineEnd: number, prefix: LinePrefix | undefined): boolean {
  const ending = headOf(text, lineEnd).trimEnd().at(-1) ?? "";
  const start = prefix?.endIn(text, lineEnd + 1) ?? lineEnd + 1;
  const next = text.slice(start, start + HEAD_REACH);
  if (next.trim() === "") return false;
  return "{[(".includes(ending) || /^[ \t"'}\])]/.test(next) || (ending === "," && /^(?:\{|\w+\()/.test(next));
}
