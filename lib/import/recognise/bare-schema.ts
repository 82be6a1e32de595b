import type { JsonSource } from "@/lib/json/source";
import { SCHEMA_FIELDS } from "@/lib/wire/tool-definition";

const SCHEMA_SIGNS = ["properties", "$schema", "$ref", "$defs", "anyOf", "oneOf", "allOf"];

const hasAny = (value: JsonSource, fields: string[]): boolean =>
  fields.some((field) => (value.at(field)?.type ?? "null") !== "null");

export function isSchema(value: JsonSource): boolean {
  return value.at("type")?.string?.toLowerCase() === "object" || hasAny(value, SCHEMA_SIGNS);
}

/**
 * What to call a schema that stands in a tool's place. Undefined for anything else. Pydantic names one in `title`. A
 * recursive model, or a named Zod schema, is a `$ref` to its name.
 */
export function labelOfBareSchema(value: JsonSource): { name: string; description?: string } | undefined {
  if (!isSchema(value) || hasAny(value, ["name", "function", ...SCHEMA_FIELDS])) return undefined;
  const reference = value.at("$ref")?.string?.split("/").slice(1) ?? [];
  const title = value.at("title")?.string ?? reference.at(-1) ?? "";
  return {
    name: title.match(/[\w-]+/g)?.join("_") ?? "new_tool",
    description: (value.at("description") ?? value.at(...reference, "description"))?.string,
  };
}
