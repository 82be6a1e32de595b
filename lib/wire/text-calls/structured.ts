import type { Span } from "@/lib/json/span";
import { asString, tryParse } from "@/lib/json/value";
import { FINAL_INTENT } from "@/lib/session/calling";
import { type Piece, textPiece } from "./piece";
import { membersBeside, stringAt, valueSpans } from "./values";

const FENCE_START = /^\s*(```\w*\s*)?/;
const LONGEST_ESCAPE = "\\u0000".length;

/** One JSON object, whose `intent` names a tool or the final answer. Any other text stays as it is. */
export function readIntent(text: string, isOver: boolean): Piece[] {
  const start = FENCE_START.exec(text)?.[0].length ?? 0;
  const object = text.slice(start, text.trimEnd().endsWith("```") && start > 0 ? text.lastIndexOf("```") : undefined);
  const values = valueSpans(object);
  const intent = stringAt(object, values.get("intent"));
  const isFollowed = hasTextAfter(object, values);
  if (!intent || isFollowed) return isOver || isFollowed || /^[^{]/.test(object) ? [textPiece(text, 0)] : [];

  const textAt = (span: Span): string => object.slice(span.start, span.end);
  if (intent === FINAL_INTENT) {
    const span = values.get("message");
    const message = span && arrivingString(textAt(span));
    if (message) return [{ part: { kind: "text", text: message, fromIntent: true }, start }];
    return isOver ? [textPiece(text, 0)] : [];
  }
  const given = values.get("arguments");
  const isClosed = object.trimEnd().endsWith("}");
  const argumentsText = given ? textAt(given) : isClosed ? membersBeside("intent", object, values) : "";
  const span = given && { start: start + given.start, end: start + given.end };
  return [{ part: { kind: "call", name: intent, argumentsText, fromText: true }, start, span }];
}

/** A second object, or prose, would be lost if the first were taken for the whole reply. */
function hasTextAfter(object: string, values: Map<string, Span>): boolean {
  const lastEnd = [...values.values()].reduce((last, { end }) => Math.max(last, end), 0);
  return lastEnd > 0 && /^\s*\}[\s`]*[^\s`]/.test(object.slice(lastEnd));
}

/** A string that is not closed yet, less an escape that has only begun. */
function arrivingString(literal: string): string | undefined {
  let value = tryParse(literal);
  for (let cut = 0; value === undefined && cut < LONGEST_ESCAPE; cut++) {
    value = tryParse(`${literal.slice(0, literal.length - cut)}"`);
  }
  return asString(value);
}
