import type { SchemaNode } from "json-schema-library";
import { type JsonPath, parseStrict } from "@/lib/json/source";
import { asArray, asNumber, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { choicesOf, typesOf } from "./allows";
import { resolveReference } from "./reference";
import { compile, validate } from "./validate";

/** A schema may ask for any length. A sample stops here, and is then not valid. */
export const LONGEST_SAMPLE = 1000;

const TEXT_BY_FORMAT = new Map([
  ["date", "2025-01-31"],
  ["date-time", "2025-01-31T09:30:00Z"],
  ["time", "09:30:00Z"],
  ["email", "ada@example.com"],
  ["uri", "https://example.com/"],
  ["uuid", "123e4567-e89b-42d3-a456-426614174000"],
]);
/** Tried in turn against a `pattern`. */
const TEXTS = ["example", "EXAMPLE", "ABC", "AB", "ab", "12345", "1", ...TEXT_BY_FORMAT.values()];

const SHAPING_KEYWORDS = ["type", "$ref", "allOf", "anyOf", "oneOf", "properties", "required", "items", "prefixItems"];

/** Arguments that fit the schema, with the optional ones where possible. If none can be made, the nearest miss. */
export function sampleArguments(schemaText: string): string {
  const full = attempt(schemaText, true);
  const atFault = new Set(faultsOf(schemaText, full).map(([key]) => key));
  const trimmed = Object.fromEntries(Object.entries(full).filter(([key]) => !atFault.has(key)));
  const attempts = [full, trimmed, attempt(schemaText, false)];
  return JSON.stringify(attempts.find((sample) => faultsOf(schemaText, sample).length === 0) ?? full);
}

function faultsOf(schemaText: string, sample: JsonObject): JsonPath[] {
  const { source } = parseStrict(JSON.stringify(sample));
  const validation = source && validate(schemaText, source);
  return validation && "violations" in validation ? validation.violations.map(({ path }) => path) : [[]];
}

function attempt(schemaText: string, withOptional: boolean): JsonObject {
  try {
    const root = compile(schemaText);
    for (const node of root.toSchemaNodes()) if (isObject(node.schema)) prepare(node, withOptional);
    const data: unknown = root.getData({}, { addOptionalProps: withOptional, extendDefaults: true });
    return isObject(data) ? data : {};
  } catch {
    // The schema is faulty, and validation says how.
    return {};
  }
}

/** The library builds the structure, but fills it with "", 0 and [] unless there is a default. */
function prepare(node: SchemaNode, withOptional: boolean): void {
  const schema: JsonObject = node.schema;
  const given = [...asArray(schema.examples), schema.example, schema.default, ...choicesOf(schema)];
  const candidates = [...given, ...madeFor(schema)].filter((value) => value != null && value !== "");
  schema.default = candidates.find((value) => node.validate(value).valid) ?? candidates[0];
  if (!typesOf(schema).includes("array")) return;
  const item = resolveReference(node.context.rootNode.schema, asObject(schema.items).$ref);
  const mayRecur = JSON.stringify(item ?? {}).includes('"$ref"');
  const fewest = withOptional && schema.maxItems !== 0 && !mayRecur ? 1 : 0;
  schema.minItems = Math.min(asNumber(schema.minItems) || fewest, LONGEST_SAMPLE);
}

function madeFor(schema: JsonObject): unknown[] {
  const isUntyped = !SHAPING_KEYWORDS.some((keyword) => keyword in schema);
  if (isUntyped) return textsFor(schema);
  return typesOf(schema).flatMap((type): unknown[] => {
    if (type === "string") return textsFor(schema);
    if (type === "integer" || type === "number") return numbersFor(schema);
    return type === "boolean" ? [true] : [];
  });
}

function textsFor({ format, minLength, maxLength }: JsonObject): string[] {
  const shortest = Math.min(asNumber(minLength) ?? 0, LONGEST_SAMPLE);
  const texts = [TEXT_BY_FORMAT.get(asString(format) ?? "") ?? [], TEXTS].flat();
  return texts.map((text) => text.padEnd(shortest, text).slice(0, asNumber(maxLength)));
}

function numbersFor(schema: JsonObject): number[] {
  const low = asNumber(schema.minimum ?? schema.exclusiveMinimum);
  const high = asNumber(schema.maximum ?? schema.exclusiveMaximum);
  const step = asNumber(schema.multipleOf) ?? 1;
  const nearest = Math.ceil((low ?? high ?? 0) / step) * step;
  return [3, nearest, nearest + step, nearest - step, ((low ?? 0) + (high ?? 0)) / 2];
}
