import { indentJson } from "@/lib/json/indent";
import type { JsonSource } from "@/lib/json/source";
import { RawJson, writeJson } from "@/lib/json/write";
import { MAX_TOOLS, TOO_MANY_TOOLS } from "@/lib/session/limits";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import { definitionFrom, SCHEMA_FIELDS } from "@/lib/wire/tool-definition";
import { labelOfBareSchema } from "./recognise/bare-schema";
import { placeInWords } from "./text/excerpt";
import { UnreadablePaste } from "./text/paste";
import { readPaste, readWholeData } from "./text/read-paste";

export interface PastedTools {
  /** Each in the shape that it came in, laid out over lines. */
  definitions: string[];
  /** A sentence for each thing that was left out. */
  skipped: string[];
}

/** Where lists of tools sit in requests, Gemini's wrappers and MCP's `tools/list` result. */
const LIST_FIELDS = ["tools", "functions", "functionDeclarations", "function_declarations", "result"];

/** Reads one definition or many, in any provider's shape, MCP's, or as a bare JSON Schema. */
export function readPastedTools(text: string): PastedTools {
  const paste = readPaste(text);
  const root = readWholeData(text, paste);
  const entries = entriesOf(root);
  if (entries.length > MAX_TOOLS) throw new UnreadablePaste(TOO_MANY_TOOLS);
  const pasted: PastedTools = { definitions: [], skipped: [] };
  entries.forEach((entry, position) => {
    const label = labelOfBareSchema(entry);
    const problem = label ? undefined : (builtInProblem(entry) ?? definitionFrom(entry).problem?.message);
    if (problem)
      pasted.skipped.push(`${entries.length > 1 ? `Entry ${position + 1}` : "This"} is not a tool: ${problem}.`);
    else
      pasted.definitions.push(
        indentJson(label ? writeJson({ ...label, parameters: new RawJson(entry.compact) }) : entry.compact),
      );
  });
  if (pasted.definitions.length === 0) throw new UnreadablePaste(pasted.skipped[0] ?? "The list has no tools in it.");
  if (Object.values(HISTORY_FIELDS).some((field) => root.at(field)))
    pasted.skipped.push("Only the request's tools were taken, and not its messages or settings.");
  const [unread] = paste.unreadRequests;
  if (unread) pasted.skipped.push(`A request was not read: ${placeInWords(text, unread.span.start)}: ${unread.cause}.`);
  return pasted;
}

function entriesOf(value: JsonSource): JsonSource[] {
  if (value.type === "array") return value.items.flatMap(entriesOf);
  if (value.at("name")) return [value];
  const list = LIST_FIELDS.map((field) => value.at(field)).find((found) => found && found.type !== "null");
  return list ? entriesOf(list) : [value];
}

function builtInProblem(entry: JsonSource): string | undefined {
  const type = entry.at("type")?.string;
  if (!type || type === "function" || type === "object" || SCHEMA_FIELDS.some((field) => entry.at(field)))
    return undefined;
  return `\`${type}\` is one of the provider's own, not a function`;
}
