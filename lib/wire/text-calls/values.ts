import { MemberScanner } from "@/lib/json/members";
import type { Span } from "@/lib/json/span";
import { asString, tryParse } from "@/lib/json/value";

/** Where each value stands in the text of an object, which may be broken or still arriving. */
export function valueSpans(object: string): Map<string, Span & { keyStart: number }> {
  const scanner = new MemberScanner();
  scanner.advance(object);
  return new Map(
    scanner.members.map(({ keyStart, keyEnd, valueStart = object.length, valueEnd = object.length }) => [
      object.slice(keyStart + 1, keyEnd - 1),
      { keyStart, ...trimmed(object, { start: valueStart, end: valueEnd }) },
    ]),
  );
}

function trimmed(text: string, { start, end }: Span): Span {
  const rest = text.slice(start, end).trimStart();
  return { start: end - rest.length, end: end - rest.length + rest.trimEnd().length };
}

/** An object's members but one, as an object, for a model that writes the arguments beside the tool's name. */
export function membersBeside(name: string, object: string, values: ReturnType<typeof valueSpans>): string {
  const others = [...values].filter(([key]) => key !== name);
  return `{${others.map(([, { keyStart, end }]) => object.slice(keyStart, end)).join(", ")}}`;
}

export const stringAt = (text: string, span: Span | undefined): string | undefined =>
  span && asString(tryParse(text.slice(span.start, span.end)));
