import { type JsonSource, parseStrict, positionAt } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { endOfString } from "@/lib/json/tokens";
import { asObject, tryParse } from "@/lib/json/value";
import { UnreadableBfcl } from "./types";

const USUAL_START = /^[\s[]*\{\s*"id"\s*:\s*"[^"]*"\s*,\s*"(?:question|ground_truth)"\s*:\s*\[/;
const OWN_FIELD = /"(?:question|ground_truth)"\s*:\s*\[/;

/** Whether the text starts with a BFCL question or answer. */
export function looksLikeBfcl(given: string): boolean {
  const text = given.slice(nextValue(given, 0));
  if (USUAL_START.test(text)) return true;
  if (!/^[\s[]*\{/.test(text) || !OWN_FIELD.test(text)) return false;
  const start = text.indexOf("{");
  const { id, question, ground_truth } = asObject(tryParse(text.slice(start, endOfValue(text, start))));
  return id !== undefined && Array.isArray(question ?? ground_truth);
}

/** The values of JSON Lines, of one JSON array, or of values that are laid out over several lines each. */
export function* recordsOf(text: string): Generator<{ record: JsonSource; line(): number }> {
  for (const { start, end } of valueSpans(text)) {
    const { source, problem, cause } = parseStrict(text.slice(start, end));
    if (!source) {
      const where = `The entry that starts on line ${positionAt(text, start).line} is not JSON`;
      const { line, column } = positionAt(text, start + problem.offset);
      throw new UnreadableBfcl(`${where}: at line ${line}, column ${column}, ${cause}.`);
    }
    for (const record of source.type === "array" ? source.items : [source]) {
      yield { record, line: () => positionAt(text, start + record.span.offset).line };
    }
  }
}

function* valueSpans(text: string): Generator<Span> {
  for (let start = nextValue(text, 0); start < text.length;) {
    const end = endOfValue(text, start);
    yield { start, end };
    start = nextValue(text, end);
  }
}

/** Past white space, commas, comment lines and a code fence. */
function nextValue(text: string, from: number): number {
  const filler = /[\s,]+|(?:#|\/\/|```).*/y;
  let position = from;
  filler.lastIndex = from;
  while (filler.test(text)) position = filler.lastIndex;
  return position;
}

/** Just past the bracket that closes the first one from `start` on, or the text's length. */
function endOfValue(text: string, start: number): number {
  const mark = /["[\]{}]/g;
  mark.lastIndex = start;
  let depth = 0;
  for (let found = mark.exec(text); found; found = mark.exec(text)) {
    if (found[0] === '"') {
      mark.lastIndex = endOfString(text, found.index);
      continue;
    }
    depth += "[{".includes(found[0]) ? 1 : -1;
    if (depth <= 0) return mark.lastIndex;
  }
  return text.length;
}
