import type { JsonSource } from "@/lib/json/source";
import { bodyOf, OUTPUT_SCHEMA_FIELDS, SCHEMA_FIELDS } from "@/lib/wire/tool-definition";

/** How a provider writes a definition into the prompt: as its JSON, or as a much shorter type signature. */
export type Rendering = "json" | "signature";

/** They steer the API, and the model never reads them. */
const SWITCHES = new Set([
  "type",
  "strict",
  "cache_control",
  "defer_loading",
  "eager_input_streaming",
  "allowed_callers",
  "async",
  "behavior",
]);

/** A signature shows these in its types, or not at all. Other keywords become comments. */
const STRUCTURAL = new Set([
  ...["type", "properties", "required", "items", "enum", "const", "anyOf", "oneOf", "allOf", "description"],
  ...["$ref", "$defs", "definitions", "$schema", "additionalProperties"],
]);

/** A likeness of what the model reads for one tool of a request. It only has to be about as long. */
export function renderTool(tool: JsonSource, rendering: Rendering): string {
  const body = bodyOf(tool);
  const fields = body.members.filter(([field]) => !SWITCHES.has(field));
  if (rendering === "json") return spacedObject(fields);
  const lines = fields.map(([field, value]) => {
    if (field === "name") return `type ${value.string} =`;
    if (SCHEMA_FIELDS.includes(field))
      return `(${value.at("properties")?.members.length === 0 ? "" : `_: ${typeOf(value)}`})`;
    if (OUTPUT_SCHEMA_FIELDS.includes(field)) return `=> ${typeOf(value)}`;
    return commentOf(value.string ?? value.compact);
  });
  return `${lines.join(" ")} => any;\n\n`;
}

function spacedObject(members: [string, JsonSource][]): string {
  return `{${members.map(([key, value]) => `${JSON.stringify(key)}: ${spaced(value)}`).join(", ")}}`;
}

/** With a space after each comma and colon, as Python and chat templates write it. */
function spaced(value: JsonSource): string {
  if (value.type === "object") return spacedObject(value.members);
  if (value.type === "array") return `[${value.items.map(spaced).join(", ")}]`;
  // An escape such as `\u00e9` is one character to the model.
  return value.string === undefined ? value.text : JSON.stringify(value.string);
}

const commentOf = (text: string | undefined): string => (text ? `// ${text}\n` : "");

function typeOf(schema: JsonSource): string {
  const named = (schema.at("$defs") ?? schema.at("definitions"))?.members ?? [];
  return ownTypeOf(schema) + named.map(propertyOf).join("");
}

function ownTypeOf(schema: JsonSource): string {
  const literal = schema.at("const");
  const literals = schema.at("enum")?.items ?? (literal && [literal]);
  if (literals) return literals.map(spaced).join(" | ");
  const properties = schema.at("properties");
  if (properties) return `{\n${properties.members.map(propertyOf).join("")}}`;
  const alternatives = schema.at("anyOf") ?? schema.at("oneOf") ?? schema.at("allOf");
  if (alternatives) return alternatives.items.map((member) => commentsOn(member) + typeOf(member)).join(" | ");
  const items = schema.at("items");
  if (items) return `${commentsOn(items)}${typeOf(items)}[]`;
  const type = schema.at("type");
  return schema.at("$ref")?.string?.split("/").at(-1) ?? type?.string?.toLowerCase() ?? type?.compact ?? "any";
}

function propertyOf([name, schema]: [string, JsonSource]): string {
  return `${commentsOn(schema)}${name}: ${typeOf(schema)},\n`;
}

function commentsOn(schema: JsonSource): string {
  const keywords = schema.members.filter(([keyword]) => !STRUCTURAL.has(keyword));
  const constraints = keywords.map(([keyword, value]) => `${keyword}: ${spaced(value)}`).join(", ");
  return commentOf(schema.at("description")?.string) + commentOf(constraints);
}
