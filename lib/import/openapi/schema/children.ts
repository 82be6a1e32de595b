import { asArray, isObject, type JsonObject } from "@/lib/json/value";
import { ONE_SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS } from "@/lib/schema/subschemas";

const HOLD_SCHEMAS = new Set([...ONE_SCHEMA_KEYWORDS, ...SCHEMA_LIST_KEYWORDS]);
const HOLD_NAMED_SCHEMAS = new Set([...SCHEMA_MAP_KEYWORDS, "dependencies"]);

/** They describe a value and never refuse one. */
const ANNOTATIONS = new Set("title description default examples deprecated readOnly writeOnly $comment".split(" "));

export const isAnnotation = (keyword: string): boolean => ANNOTATIONS.has(keyword);

/** A copy with each schema directly in it replaced. Names of properties and values of `enum` or `default` are data. */
export function mapChildren(schema: JsonObject, replace: (child: JsonObject, keyword: string) => unknown): JsonObject {
  const copy = { ...schema };
  for (const [keyword, value] of Object.entries(schema)) {
    const replaced = (child: unknown): unknown => (isObject(child) ? replace(child, keyword) : child);
    if (HOLD_SCHEMAS.has(keyword)) copy[keyword] = Array.isArray(value) ? value.map(replaced) : replaced(value);
    else if (HOLD_NAMED_SCHEMAS.has(keyword) && isObject(value)) {
      copy[keyword] = Object.fromEntries(Object.entries(value).map(([name, child]) => [name, replaced(child)]));
    }
  }
  return copy;
}

/** A schema and those that it takes in through `$ref` and `allOf`, each once. All of them describe the same value. */
export function partsOf(schema: unknown, targetOf: (reference: string) => unknown): JsonObject[] {
  const parts = new Set(isObject(schema) ? [schema] : []);
  for (const { $ref, allOf } of parts) {
    const target = typeof $ref === "string" ? targetOf($ref) : undefined;
    for (const part of [target, ...asArray(allOf)]) if (isObject(part)) parts.add(part);
  }
  return [...parts];
}
