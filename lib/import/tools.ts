import { indentJson } from "@/lib/json/indent";
import type { JsonSource } from "@/lib/json/source";
import { RawJson, writeJson } from "@/lib/json/write";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import { definitionFrom, SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { UnreadablePaste } from "./text/paste";
import { readWholeData } from "./text/read-paste";

export interface PastedTools {
  /** Each in the shape that it came in, laid out over lines. */
  definitions: string[];
  /** A sentence for each thing that was left out. */
  skipped: string[];
}

/** Where lists of tools sit in requests, Gemini's wrappers and MCP's `tools/list` result. */
const LIST_FIELDS = ["tools", "functions", "functionDeclarations", "function_declarations", "result"];
const HISTORY_FIELDS = ["messages", "input", "contents"];
const SCHEMA_SIGNS = ["properties", "$schema", "$ref", "$defs", "anyOf", "oneOf", "allOf"];

/** Reads one definition or many, in any provider's shape, MCP's, or as a bare JSON Schema. */
export function readPastedTools(text: string): PastedTools {
  const root = readWholeData(text);
  const entries = entriesOf(root);
  if (entries.length > MAX_TOOLS) throw new UnreadablePaste(TOO_MANY_TOOLS);
  const pasted: PastedTools = { definitions: [], skipped: [] };
  entries.forEach((entry, position) => {
    const problem = isBareSchema(entry) ? undefined : (builtInProblem(entry) ?? definitionFrom(entry).problem?.message);
    if (problem)
      pasted.skipped.push(`${entries.length > 1 ? `Entry ${position + 1}` : "This"} is not a tool: ${problem}.`);
    else pasted.definitions.push(indentJson(isBareSchema(entry) ? wrapSchema(entry) : entry.compact));
  });
  if (pasted.definitions.length === 0) throw new UnreadablePaste(pasted.skipped[0] ?? "The list has no tools in it.");
  if (HISTORY_FIELDS.some((field) => root.at(field)))
    pasted.skipped.push("Only the request's tools were taken, and not its messages or settings.");
  return pasted;
}

function entriesOf(value: JsonSource): JsonSource[] {
  if (value.type === "array") return value.items.flatMap(entriesOf);
  if (value.at("name")) return [value];
  const list = LIST_FIELDS.map((field) => value.at(field)).find((found) => found && found.type !== "null");
  return list ? entriesOf(list) : [value];
}

function isBareSchema(value: JsonSource): boolean {
  if (["name", "function", ...SCHEMA_FIELDS].some((field) => value.at(field))) return false;
  return value.at("type")?.string?.toLowerCase() === "object" || SCHEMA_SIGNS.some((keyword) => value.at(keyword));
}

function builtInProblem(entry: JsonSource): string | undefined {
  const type = entry.at("type")?.string;
  if (!type || type === "function" || type === "object" || SCHEMA_FIELDS.some((field) => entry.at(field)))
    return undefined;
  return `\`${type}\` is one of the provider's own, not a function`;
}

/** Pydantic names a schema in `title`. A recursive model, or a named Zod schema, is a `$ref` to its name. */
function wrapSchema(schema: JsonSource): string {
  const referencePath = schema.at("$ref")?.string?.split("/").slice(1) ?? [];
  const title = schema.at("title")?.string ?? referencePath.at(-1) ?? "";
  return writeJson({
    name: title.replace(/[^\w-]+/g, "_").replace(/^_+|_+$/g, "") || "new_tool",
    description: (schema.at("description") ?? schema.at(...referencePath, "description"))?.string,
    parameters: new RawJson(schema.compact),
  });
}
