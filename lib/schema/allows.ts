import type { JsonSource } from "@/lib/json/source";
import { asArray, isObject, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "./reference";

/**
 * Whether a schema leaves room for a value, going by `type`, `enum` and `const` alone. Bounds, patterns and what is
 * inside an object or array are the validator's business.
 */
export function allows(start: unknown, root: unknown, value: JsonSource): boolean {
  const known = new Map<JsonObject, boolean>();
  const check = (schema: unknown): boolean => {
    if (!isObject(schema)) return schema !== false;
    const earlier = known.get(schema);
    if (earlier !== undefined) return earlier;
    // A reference that leads back here adds nothing.
    known.set(schema, true);
    const isAllowed =
      hasType(schema, value) &&
      isAmongChoices(schema, value) &&
      check(resolveReference(root, schema.$ref)) &&
      asArray(schema.allOf).every(check) &&
      [schema.anyOf, schema.oneOf].every((branches) => !Array.isArray(branches) || branches.some(check));
    known.set(schema, isAllowed);
    return isAllowed;
  };
  return check(start);
}

export const typesOf = ({ type }: JsonObject): unknown[] => (type === undefined ? [] : [type].flat());

export const choicesOf = (schema: JsonObject): unknown[] => ("const" in schema ? [schema.const] : asArray(schema.enum));

function hasType(schema: JsonObject, { type, text }: JsonSource): boolean {
  const types = typesOf(schema);
  if (types.length === 0 || types.includes(type)) return true;
  return type === "number" && types.includes("integer") && Number.isInteger(Number(text));
}

export function isAmongChoices(schema: JsonObject, value: JsonSource): boolean {
  const choices = choicesOf(schema);
  if (choices.length === 0) return true;
  if (value.type === "object") return choices.some(isObject);
  return value.type === "array" ? choices.some(Array.isArray) : choices.includes(JSON.parse(value.text));
}
