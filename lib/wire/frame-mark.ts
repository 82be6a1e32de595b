import { canonicalJson, canonicalText } from "@/lib/json/canonical";
import { valueAtOffset } from "@/lib/json/place";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { frameContent } from "./frames";

/** What a frame wrote of a call's arguments, and the characters of that to point out. */
export interface Piece {
  text: string;
  span: Span;
}

const ARGUMENT_FIELDS = new Set(["arguments", "partial_json", "delta", "args", "input"]);

/** Where those characters stand in the frame's text, escapes and all. The frame may have been laid out over lines. */
export function markInFrame(frame: string, piece: Piece): Span | undefined {
  const jsonStart = frameContent(frame).isEvent ? frame.indexOf("data:") + "data:".length : 0;
  const { source } = parseStrict(frame.slice(jsonStart));
  for (const carrier of source ? argumentCarriers(source) : []) {
    const span = carrier.string === undefined ? inObject(carrier, piece) : inString(carrier, piece);
    if (span) return { start: jsonStart + span.start, end: jsonStart + span.end };
  }
  return undefined;
}

function* argumentCarriers(value: JsonSource): Generator<JsonSource> {
  for (const item of value.items) yield* argumentCarriers(item);
  for (const [field, member] of value.members) {
    if (ARGUMENT_FIELDS.has(field)) yield member;
    yield* argumentCarriers(member);
  }
}

function inString(carrier: JsonSource, { text, span }: Piece): Span | undefined {
  if (carrier.string !== text) return undefined;
  const written = carrier.text;
  const offsetOf = (characters: number): number => {
    let at = 1;
    for (let read = 0; read < characters; read++) at += written[at] !== "\\" ? 1 : written[at + 1] === "u" ? 6 : 2;
    return carrier.span.offset + at;
  };
  return { start: offsetOf(span.start), end: offsetOf(span.end) };
}

function inObject(carrier: JsonSource, { text, span }: Piece): Span | undefined {
  if (carrier.type !== "object" || canonicalJson(carrier) !== canonicalText(text)) return undefined;
  const found = carrier.at(...(valueAtOffset(text, span.start)?.path ?? []))?.span;
  return found && { start: found.offset, end: found.offset + found.length };
}
