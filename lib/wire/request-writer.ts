import { parseWithinLimit } from "@/lib/json/depth";
import { type JsonPath, type JsonSource, parseStrict } from "@/lib/json/source";
import { isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";
import type { ResultContent, ResultImage } from "@/lib/session/types";
import type { Call } from "./reading";
import type { ToolDefinition } from "./tool-definition";

export interface AnsweredCall extends ResultContent {
  id?: string;
  name: string;
}

export type HistoryEntry =
  | { kind: "user"; text: string; images?: ResultImage[] }
  /** A turn from this same endpoint and format, which goes back as it was read. */
  | { kind: "own"; assembled: string }
  /** A turn from elsewhere, of which only the text and the calls carry over. */
  | { kind: "foreign"; text: string; calls: Call[] }
  /** In the order of their calls. */
  | { kind: "results"; results: AnsweredCall[] };

/** Reports something that was added, changed or left out. */
export type NoteChange = (change: string) => void;

/** The parts of a request that the AI SDK would rewrite, so each format writes them itself. */
export interface RequestWriter {
  writeEntry(entry: HistoryEntry, note: NoteChange): unknown[];
  writeTools(tools: ToolDefinition[], note: NoteChange): unknown[];
}

export function assembledAt(assembled: string, ...path: JsonPath): JsonSource | undefined {
  const { source, problem } = parseStrict(assembled);
  if (problem) throw new Error(`An earlier model turn cannot be sent back: ${problem.message}.`);
  return source.at(...path);
}

/** For formats that carry arguments as an object. */
export function argumentsObject(
  { name, argumentsText }: Pick<Call, "name" | "argumentsText">,
  note: NoteChange,
): RawJson {
  if (isObject(parseWithinLimit(argumentsText))) return new RawJson(argumentsText);
  if (argumentsText)
    note(`The arguments of \`${name}\` are not a JSON object, which this format needs, so \`{}\` is sent.`);
  return new RawJson("{}");
}

/** For formats that carry arguments as text. */
export function argumentsString({ argumentsText, emptyMeansNoArguments }: Call): string {
  return argumentsText === "" && emptyMeansNoArguments ? "{}" : argumentsText;
}

export function noteUnmarkedErrors(results: AnsweredCall[], note: NoteChange): void {
  if (!results.some(({ isError }) => isError)) return;
  note("This format has no error flag, so a result marked as an error is sent as plain text.");
}

const FIELDS_BY_FORMAT = {
  chat: ["strict"],
  responses: ["strict", "output_schema", "defer_loading", "allowed_callers", "async"],
  anthropic: ["strict", "input_examples", "eager_input_streaming", "defer_loading", "allowed_callers", "cache_control"],
  gemini: ["behavior", "response", "responseJsonSchema", "response_json_schema"],
  mcp: ["title", "outputSchema", "annotations", "icons", "execution", "_meta"],
};
const KNOWN_FIELDS = new Set(Object.values(FIELDS_BY_FORMAT).flat());

/** A definition's other fields. One that belongs to another format is left out; an unknown one is sent as typed. */
export function fieldsFor(
  format: keyof typeof FIELDS_BY_FORMAT,
  fields: ToolDefinition["fields"],
  note: NoteChange,
): JsonObject {
  const sent = fields.filter(([field]) => {
    const belongs = FIELDS_BY_FORMAT[format].includes(field) || !KNOWN_FIELDS.has(field);
    if (!belongs) note(`\`${field}\` is left out of the tools that have it: this format has no such field.`);
    return belongs;
  });
  return Object.fromEntries(sent.map(([field, json]) => [field, new RawJson(json)]));
}

export function schemaOf(tool: ToolDefinition, note: NoteChange): RawJson | undefined {
  if (tool.geminiParameters) note(`The schema of \`${tool.name}\` is respelled from Gemini's dialect to JSON Schema.`);
  return tool.parameters === undefined ? undefined : new RawJson(tool.parameters);
}

/** For formats in which every tool needs a schema. */
export function requiredSchemaOf(tool: ToolDefinition, note: NoteChange): RawJson {
  const schema = schemaOf(tool, note);
  if (!schema) note(`\`${tool.name}\` has no schema and this format needs one, so an empty object schema is sent.`);
  return schema ?? new RawJson('{"type":"object","properties":{}}');
}
