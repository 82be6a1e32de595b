import type { JsonSource } from "@/lib/json/source";
import { dictionary } from "@/lib/json/value";
import { RawJson, writeJson } from "@/lib/json/write";
import { inCamelCase } from "@/lib/schema/subschemas";

const COUNT_KEYWORD = /^(min|max)(Items|Length|Properties)$/;

/** Gemini's `parameters` is a dialect of OpenAPI, which shows in its upper-case types. */
export function isGeminiDialect(schema: JsonSource): boolean {
  return schema.at("type")?.string === "OBJECT";
}

/** The same schema in JSON Schema's spelling. No keyword is dropped. */
export function geminiToJsonSchema(schema: JsonSource): string {
  return writeJson(convert(schema));
}

function convert(schema: JsonSource): unknown {
  if (schema.type !== "object") return new RawJson(schema.compact);
  const converted = dictionary();
  for (const [written, value] of schema.members) {
    // The Python SDK prints snake case.
    const keyword = inCamelCase(written);
    converted[keyword] = convertKeyword(keyword, value);
  }
  if (schema.at("nullable")?.text === "true") {
    converted.nullable = undefined;
    if (typeof converted.type === "string") converted.type = [converted.type, "null"];
    if (Array.isArray(converted.enum)) converted.enum.push(null);
    if (Array.isArray(converted.anyOf)) converted.anyOf.push({ type: "null" });
  }
  return converted;
}

function convertKeyword(keyword: string, value: JsonSource): unknown {
  if (keyword === "type" && value.string) return value.string.toLowerCase();
  if (keyword === "items") return convert(value);
  if (keyword === "anyOf" || keyword === "enum") return value.items.map(convert);
  if (keyword === "properties") return Object.fromEntries(value.members.map(([name, child]) => [name, convert(child)]));
  const isQuotedCount = COUNT_KEYWORD.test(keyword) && /^\d+$/.test(value.string ?? "");
  return isQuotedCount ? Number(value.string) : new RawJson(value.compact);
}
