import { type JsonPath, type JsonProblem, type JsonSource, parseTyped } from "@/lib/json/source";
import { MAX_TOOLS } from "@/lib/session/limits";
import { geminiToJsonSchema, isGeminiDialect } from "./gemini/schema-dialect";

/** A tool, whatever shape it was written in. JSON values are compact text with every literal as typed. */
export interface ToolDefinition {
  name: string;
  description?: string;
  /** JSON Schema. */
  parameters?: string;
  /** The schema as written, when that was Gemini's dialect. */
  geminiParameters?: string;
  /** JSON Schema of the result. It is in `fields` too, as written. */
  outputSchema?: string;
  /** Every other field, `strict` included. */
  fields: [name: string, json: string][];
  /** Fields beside `function` in the OpenAI Chat shape. */
  outerFields: [name: string, json: string][];
  nameSpan: { offset: number; length: number };
}

/** It has a path when the text is JSON, but not a definition. */
export type DefinitionProblem = JsonProblem & { path?: JsonPath };

export type ReadDefinition =
  { definition: ToolDefinition; problem?: undefined } | { definition?: undefined; problem: DefinitionProblem };

export const SCHEMA_FIELDS = [
  "parameters",
  "input_schema",
  "inputSchema",
  "parametersJsonSchema",
  "parameters_json_schema",
];

export const OUTPUT_SCHEMA_FIELDS = [
  "outputSchema",
  "output_schema",
  "responseJsonSchema",
  "response_json_schema",
  "response",
];

/** Taking one of these as an unknown field would give a tool without parameters, which passes every call. */
export const MISPLACED_SCHEMA_FIELDS = [
  "properties",
  "schema",
  "parameter",
  "params",
  "arguments",
  "args",
  "args_schema",
  "input",
];

const alreadyRead = new Map<string, ReadDefinition>();

/** Remembers what it has read, because every request and every list of tools asks again. */
export function readDefinition(text: string): ReadDefinition {
  let read = alreadyRead.get(text);
  if (!read) {
    const { source, problem } = parseTyped(text);
    read = source ? definitionFrom(source) : { problem };
    if (alreadyRead.size > 2 * MAX_TOOLS) alreadyRead.clear();
    alreadyRead.set(text, read);
  }
  return read;
}

/** What to call a tool, also while its definition is broken. */
export function toolLabel(text: string): string {
  return readDefinition(text).definition?.name ?? /"name"\s*:\s*"([^"\n]+)"/.exec(text)?.[1] ?? "(no name)";
}

/** `toolLabel` for a search through thousands, which need not be parsed where they open with their name. */
export function searchedLabel(text: string): string {
  return /^\{\s*"name"\s*:\s*"([\w.-]+)"/.exec(text)?.[1] ?? toolLabel(text);
}

/** Changes the name and nothing else. Undefined while the definition is broken. */
export function renamedDefinition(text: string, name: string): string | undefined {
  const span = readDefinition(text).definition?.nameSpan;
  return span && text.slice(0, span.offset) + JSON.stringify(name) + text.slice(span.offset + span.length);
}

/** The schema of the parameters, with its spans in the definition's text. */
export function schemaSourceOf(text: string): JsonSource | undefined {
  const { source } = parseTyped(text);
  return source && firstObjectIn(bodyOf(source), SCHEMA_FIELDS);
}

/** The object that holds the name and the schemas. The OpenAI Chat shape wraps it. */
export function bodyOf(root: JsonSource): JsonSource {
  return firstObjectIn(root, ["function"]) ?? root;
}

function firstObjectIn(owner: JsonSource, fields: string[]): JsonSource | undefined {
  return fields.map((field) => owner.at(field)).find((value) => value?.type === "object");
}

/** A result need not be an object, so any of the upper-case types shows that its schema is in Gemini's dialect. */
export const hasUpperCaseType = (schema: JsonSource): boolean => /^[A-Z]+$/.test(schema.at("type")?.string ?? "");

function outputSchemaIn(body: JsonSource): string | undefined {
  const schema = firstObjectIn(body, OUTPUT_SCHEMA_FIELDS);
  return schema && hasUpperCaseType(schema) ? geminiToJsonSchema(schema) : schema?.compact;
}

export function definitionFrom(root: JsonSource): ReadDefinition {
  const body = bodyOf(root);
  const name = body.at("name");
  const description = body.at("description");
  const schemaFields = SCHEMA_FIELDS.filter((field) => isGiven(body.at(field)));
  const [schemaField] = schemaFields;
  const schema = schemaField === undefined ? undefined : body.at(schemaField);

  const refuse = (message: string, ...fields: string[]): ReadDefinition =>
    refusal(root, body === root ? fields : ["function", ...fields], message);

  if (root.type !== "object") return refuse("a definition is one JSON object");
  if (!name?.string) return refuse('a tool needs a "name"', ...(name ? ["name"] : []));
  if (isGiven(description) && description.type !== "string")
    return refuse('"description" must be a string', "description");
  if (schemaField && schema?.type !== "object")
    return refuse(`"${schemaField}" must be a JSON Schema object`, schemaField);
  if (schemaFields.length > 1) return refuse(`it has two schemas, in ${schemaFields.join(" and ")}`);

  const strayField = schema ? undefined : MISPLACED_SCHEMA_FIELDS.find((field) => body.at(field)?.type === "object");
  if (strayField) return refuse(`"${strayField}" is not read here: the schema goes under "parameters"`, strayField);

  const inDialect = schema !== undefined && isGeminiDialect(schema);
  const definition: ToolDefinition = {
    name: name.string,
    description: description?.string,
    parameters: inDialect ? geminiToJsonSchema(schema) : schema?.compact,
    geminiParameters: inDialect ? schema.compact : undefined,
    outputSchema: outputSchemaIn(body),
    fields: otherFields(body, ["name", "description", ...SCHEMA_FIELDS]),
    outerFields: body === root ? [] : otherFields(root, ["function"]),
    nameSpan: name.span,
  };
  return { definition };
}

const isGiven = (value: JsonSource | undefined): value is JsonSource => value !== undefined && value.type !== "null";

function otherFields(owner: JsonSource, read: string[]): [string, string][] {
  // Each format writes its own marker for a function tool.
  const isMarker = (key: string, value: JsonSource): boolean =>
    key === "type" && (value.string === "function" || value.string === "custom");
  return owner.members
    .filter(([key, value]) => !read.includes(key) && !isMarker(key, value))
    .map(([key, value]) => [key, value.compact]);
}

function refusal(root: JsonSource, path: JsonPath, message: string): ReadDefinition {
  const { span, type } = root.at(...path) ?? root;
  const length = type === "object" || type === "array" ? 1 : span.length;
  return { problem: { message, path, offset: span.offset, length } };
}
