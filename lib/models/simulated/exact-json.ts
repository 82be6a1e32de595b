import { isTooDeep } from "@/lib/json/depth";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { dictionary, isObject, type JsonObject, tryParse } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";

const MAY_ROUND = /\d{16}/;

/** Like `tryParse`, except that a number too long for a double stays as written, in a `RawJson`. */
export function parseExact(text: string): unknown {
  if (isTooDeep(text)) return undefined;
  if (!MAY_ROUND.test(text)) return tryParse(text);
  const { source } = parseStrict(text);
  return source && exactValue(source);
}

function exactValue(source: JsonSource): unknown {
  if (source.type === "array") return source.items.map(exactValue);
  if (source.type === "number" && MAY_ROUND.test(source.text)) return new RawJson(source.text);
  if (source.type !== "object") return source.string ?? JSON.parse(source.text);
  const object = dictionary();
  for (const [key, member] of source.members) object[key] = exactValue(member);
  return object;
}

/** An object in the JSON, as opposed to the `RawJson` that holds a long number. */
export const isRecord = (value: unknown): value is JsonObject => isObject(value) && !(value instanceof RawJson);

export const isScalar = (value: unknown): boolean => !isRecord(value) && !Array.isArray(value);

export const scalarText = (value: unknown): string => (typeof value === "string" ? value : writeJson(value));

export function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.keys(value).length === 0 : (value ?? "") === "";
}
