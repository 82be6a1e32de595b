import type { Span } from "@/lib/json/span";
import { type Excerpt, ExcerptBuilder } from "./excerpt";
import { HEAD_REACH, headOf, LinePrefix } from "./log-lines";
import { indexOrEnd } from "./outline";
import { formOf } from "./strings";

const FIRST_LINES =
  /^(?:event: ?[\w.-]+(?:'|\\n)*\s*?\n(?:.*\n)??.*?data:|data: ?(?:\{[ \t]*\\?"|\{\s*\ndata:|\[DONE\]))/;
const EVENT_LINE = /^(?:data|event):/;
const OTHER_FIELD = /^(?:(?:id|retry)?:|\s*$)/;
const LAST_EVENT = /^data: ?(?:\[DONE\]|\{\s*"type": ?"(?:message_stop|response\.(?:completed|failed|incomplete))")/;
const FIRST_EVENT = /message_start|response\.created|"role"/;
const REQUEST = /^\s*(?:\$ )?curl\b|\bHTTP\/\d|^\s*```|["']?\b(?:messages|contents|input)["']?: ?\[/;
/** What a server or a proxy writes when it fails in mid-stream. */
const FAILURE = /^(?:\{|<|error:)/;
/** So many of a log's other lines may stand between two events. */
const MAX_INTERRUPTION = 50;

/** A line without its prefix and its line break, which starts at `end`. */
interface Line extends Span {
  text: string;
}

/** The run of server-sent events that has a field at `start`, and where it ends. It begins no earlier than `floor`. */
export function streamAt(excerpt: Excerpt, start: number, floor: number): { stream: Excerpt; end: number } | undefined {
  const { text } = excerpt;
  const head = headOf(text, start);
  if (/\{|\w$/.test(head) || head.length >= HEAD_REACH || !startsEvent(text, start)) return undefined;
  // Python prints each line of a stream as `b'data: …'`.
  const opening = /b?['"]$/.exec(head)?.[0];
  const lines = linesOfRun(text, head === "" ? startOfPreamble(text, start, floor) : start, head, opening?.at(-1));
  if (head.trim() !== "" && lines.filter((line) => EVENT_LINE.test(line.text)).length < 2) return undefined;
  return { stream: withBlankLines(joinLines(excerpt, lines, opening)), end: (lines.at(-1) as Line).end };
}

/** `data:` is also a label that people log a request with, and a key that Node prints. */
function startsEvent(text: string, start: number): boolean {
  if (!FIRST_LINES.test(text.slice(start, start + 3 * HEAD_REACH))) return false;
  return !/^data.*"(?:messages|contents|input)": ?\[/.test(lineAt(text, start, undefined).text);
}

/** Comments and events that hold no JSON may come before the first one that does. */
function startOfPreamble(text: string, start: number, floor: number): number {
  let first = start;
  for (let at = start; at > floor;) {
    at = at < 2 ? 0 : text.lastIndexOf("\n", at - 2) + 1;
    const line = lineAt(text, at, undefined).text;
    if (at < floor || !(EVENT_LINE.test(line) || OTHER_FIELD.test(line))) break;
    if (line.trim() !== "") first = at;
  }
  return first;
}

function lineAt(text: string, start: number, quote: string | undefined): Line {
  const whole = text.slice(start, indexOrEnd(text, "\n", start)).replace(/\r$/, "");
  const own = quote && whole.endsWith(quote) ? whole.slice(0, -1) : whole;
  return { start, end: start + own.length, text: own };
}

function linesOfRun(text: string, start: number, head: string, quote: string | undefined): Line[] {
  const prefix = new LinePrefix(head);
  const lines = [lineAt(text, start, quote)];
  /** Lines that are no events, which belong to the run if an event follows. */
  let pending: Line[] = [];
  let interruption = 0;
  let hasEnded = LAST_EVENT.test(lines[0]?.text ?? "");
  for (let at = indexOrEnd(text, "\n", start) + 1; at < text.length; at = indexOrEnd(text, "\n", at) + 1) {
    const ownStart = prefix.endIn(text, at);
    const line = lineAt(text, ownStart ?? at, quote);
    if (ownStart !== undefined && EVENT_LINE.test(line.text)) {
      if (hasEnded && FIRST_EVENT.test(line.text)) break;
      for (const kept of [...pending, line]) lines.push(kept);
      [pending, interruption] = [[], 0];
      hasEnded ||= LAST_EVENT.test(line.text);
    } else if (line.text.trim() === "" || (ownStart !== undefined && OTHER_FIELD.test(line.text))) pending.push(line);
    else if (hasEnded || REQUEST.test(line.text)) break;
    else if (head === "") pending.push(line);
    else if (++interruption > MAX_INTERRUPTION) break;
  }
  const stray = pending.findIndex((line) => !OTHER_FIELD.test(line.text));
  const endsInFailure = stray !== -1 && FAILURE.test(pending[stray]?.text ?? "");
  return lines.concat(stray === -1 || endsInFailure ? pending : pending.slice(0, stray));
}

function joinLines(excerpt: Excerpt, lines: Line[], opening: string | undefined): Excerpt {
  const builder = new ExcerptBuilder(excerpt);
  const form = opening && formOf(opening, "python");
  for (const line of lines) {
    if (!form)
      builder.copy({
        start: line.start,
        end: Math.min(excerpt.text.length, indexOrEnd(excerpt.text, "\n", line.end) + 1),
      });
    else builder.unescape(line, form.escapes, form.meaningOf).decode(line, line.text.endsWith("\\n") ? "" : "\n");
  }
  return builder.build();
}

const WHOLE_DATA = String.raw`^data: ?(?:\{.*\}|\[DONE\])[ \t]*`;
const NEXT_EVENT = String.raw`(?:id:.*\r?\n)?(?:event:.*\r?\n(?:id:.*\r?\n)?)?data: ?[{[]`;
const UNENDED_EVENT = new RegExp(`${WHOLE_DATA}(?:\\r?\\n(?=${NEXT_EVENT})|(?:\\r?\\n)?(?![^]))`, "gm");

/** Loggers and `iter_lines` drop the blank line that ends an event, and so does trimming a paste. */
function withBlankLines(run: Excerpt): Excerpt {
  const lineBreak = run.text.includes("\r\n") ? "\r\n" : "\n";
  const builder = new ExcerptBuilder(run);
  let copied = 0;
  for (const { 0: found, index } of run.text.matchAll(UNENDED_EVENT)) {
    const end = index + found.length;
    builder.copy({ start: copied, end }).decode({ start: end, end }, lineBreak.repeat(found.endsWith("\n") ? 1 : 2));
    copied = end;
  }
  return builder.copy({ start: copied, end: run.text.length }).build();
}
