import { spaceBefore } from "@/lib/json/edit-entries";
import { GENERAL_ADVICE, type Mark, withStandIns } from "./marks";
import type { OpenBracket, Outline } from "./outline";

const MARKER =
  /(?:(?:\.\.\.|…) ?)?(?:[[(<][^[(<"'\n]{0,30}(?:truncated|more|omitted)[^[(<"'\n]{0,40}[\])>]|truncated)(?:\.\.\.)?$|(?:\.\.\.|…)$/i;
const MARKER_REACH = 100;
const PARTIAL_ESCAPE = /(?<!\\)((?:\\\\)*)\\(?:[ux][\da-f]{0,3})?$/i;

/**
 * Closes a value that a logger truncated, keeping what was printed. Without a sign of a logger, which is a marker at
 * the break or a log line's prefix, a value that stops short is broken instead.
 */
export function completed(
  text: string,
  outline: Outline,
  isLogged: boolean,
): { code: string; marks: Mark[] } | undefined {
  if (!outline.unclosed) return undefined;
  const { brackets, string, isFirstLine } = outline.unclosed;
  const end = outline.end - spaceBefore(text, outline.end).length;
  const marker = MARKER.exec(text.slice(Math.max(outline.start, end - MARKER_REACH), end))?.[0];
  if (marker === undefined && !(isLogged && isFirstLine)) return undefined;
  const printedEnd = end - (marker?.length ?? 0);
  const open = brackets.filter((bracket) => bracket.start < printedEnd);
  const innermost = open.at(-1) as OpenBracket;
  const isInValue =
    string && (innermost.closer === "]" || /[:=]\s*b?$/.test(text.slice(innermost.entryStart, string.start)));
  const keptEnd = isInValue ? printedEnd : Math.min(printedEnd, innermost.entryStart);
  const marks = outline.marks.filter((mark) => mark.end <= keptEnd);
  const kept = withStandIns(text, { start: outline.start, end: keptEnd }, marks);
  const closers = open.map((bracket) => bracket.closer).reverse();
  const message = `the text breaks off here, where the logger truncated it. ${GENERAL_ADVICE}, and raise the limit on a line's length`;
  const cut = { message, at: isInValue ? string.start : innermost.start };
  return {
    code: (isInValue ? kept.replace(PARTIAL_ESCAPE, "$1") + string.quote : kept) + closers.join(""),
    marks: [...marks, { start: Math.min(printedEnd, end - 1), end, standIn: "", cut }],
  };
}
