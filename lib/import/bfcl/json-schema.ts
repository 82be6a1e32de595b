import type { JsonSource } from "@/lib/json/source";
import { dictionary } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";

const JSON_SCHEMA_TYPES = new Map([
  ["dict", "object"],
  ["float", "number"],
  ["tuple", "array"],
]);
const HOLDS_SCHEMAS = new Set(["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not"]);
const HOLDS_NAMED_SCHEMAS = new Set(["properties", "patternProperties", "$defs", "definitions"]);

/** The schema with JSON Schema's type names, for `writeJson`. Defaults, enums and the rest stay as they are written. */
export function withJsonSchemaTypes(schema: JsonSource): unknown {
  if (schema.type === "array") return schema.items.map(withJsonSchemaTypes);
  return mapMembers(schema, (value, keyword) => {
    if (keyword === "type") return jsonSchemaType(value);
    if (HOLDS_SCHEMAS.has(keyword)) return withJsonSchemaTypes(value);
    if (HOLDS_NAMED_SCHEMAS.has(keyword)) return mapMembers(value, withJsonSchemaTypes);
    return new RawJson(value.compact);
  });
}

/** JSON Schema says `any` by having no type. */
function jsonSchemaType(type: JsonSource): unknown {
  if (type.type === "array") {
    const types = type.items.map(jsonSchemaType);
    return types.includes(undefined) ? undefined : types;
  }
  if (type.string === "any") return undefined;
  return JSON_SCHEMA_TYPES.get(type.string ?? "") ?? new RawJson(type.compact);
}

function mapMembers(object: JsonSource, change: (value: JsonSource, key: string) => unknown): unknown {
  if (object.type !== "object") return new RawJson(object.compact);
  const changed = dictionary();
  for (const [key, value] of object.members) changed[key] = change(value, key);
  return changed;
}
