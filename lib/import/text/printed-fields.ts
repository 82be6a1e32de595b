import { type Excerpt, ExcerptBuilder } from "./excerpt";
import { matchAt, outlineOf } from "./outline";
import { endOfQuoted } from "./strings";

/** How LangChain's messages and Gemini's responses begin. */
export const FIELDS_START = /\b(?:content=(?=["'[])|sdk_http_response=|candidates=(?=\[Candidate\())/;

const OWN_FIELD = / (?:additional_kwargs|tool_call_id|usage_metadata)=/;
const FIELD = /(,? )?\w+=/y;
const WORD = /<[^<>\n]*>|[\w.-]*/y;

/**
 * `print` shows a Pydantic object as `a=1 b=2`, without its class. This gives it as `repr` would, and where it ends.
 * There is no `call` if the fields turn out to be a log's own.
 */
export function printedFieldsAt(outer: Excerpt, start: number): { call?: Excerpt; end: number } {
  const { text } = outer;
  const fields: { gapStart: number; start: number; end: number }[] = [];
  let end = start;
  for (;;) {
    const field = matchAt(FIELD, text, end);
    if (!field) break;
    const gapStart = end;
    end = endOfValue(text, FIELD.lastIndex);
    fields.push({ gapStart, start: gapStart + (field[1]?.length ?? 0), end });
  }
  const printed = text.slice(start, end);
  if (!OWN_FIELD.test(printed)) return { end };
  const builder = new ExcerptBuilder(outer).decode({ start, end: start }, `${classOf(printed)}(`);
  for (const field of fields) {
    if (field.start > start) builder.decode({ start: field.gapStart, end: field.start }, ", ");
    builder.copy(field);
  }
  return { call: builder.decode({ start: end, end }, ")").build(), end };
}

function endOfValue(text: string, start: number): number {
  const first = text.charAt(start);
  if (first === "'" || first === '"') return endOfQuoted(text, start + 1, first).end;
  WORD.lastIndex = start;
  WORD.test(text);
  const wordEnd = WORD.lastIndex;
  return /[[({]/.test(text.charAt(wordEnd)) ? outlineOf(text, start, () => false).end : wordEnd;
}

function classOf(fields: string): string {
  if (!fields.startsWith("content=")) return "GenerateContentResponse";
  if (/ tool_call_id=/.test(fields)) return "ToolMessage";
  return / (?:tool_calls|usage_metadata)=| response_metadata=\{'/.test(fields) ? "AIMessage" : "HumanMessage";
}
