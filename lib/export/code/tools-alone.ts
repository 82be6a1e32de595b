import { indentJson } from "@/lib/json/indent";
import { RawJson, writeJson } from "@/lib/json/write";
import { planRequest } from "@/lib/models/compose/plan";
import { emptySession } from "@/lib/session/create";
import type { Tool } from "@/lib/session/types";
import { fieldsFor, requiredSchemaOf } from "@/lib/wire/request-writer";
import { OUTPUT_SCHEMA_FIELDS, type ToolDefinition } from "@/lib/wire/tool-definition";
import { WRITERS } from "@/lib/wire/writers";
import type { Note, ToolShape } from "./kinds";

/** The value of a request's `tools`, or of an MCP `tools/list` result, with every literal as typed. */
export function toolsAlone(tools: Tool[], shape: ToolShape, note: Note): string {
  const offered = planRequest({ ...emptySession(), tools }).tools;
  if (offered.length === 0) throw new Error("No tool is switched on.");
  if (offered.length < tools.length) note("Tools that are switched off are left out.");
  const written =
    shape === "mcp" ? { tools: offered.map((tool) => mcpTool(tool, note)) } : WRITERS[shape].writeTools(offered, note);
  return `${indentJson(writeJson(written))}\n`;
}

function mcpTool(tool: ToolDefinition, note: Note): unknown {
  const { name, description, outputSchema } = tool;
  const others = [...tool.fields, ...tool.outerFields].filter(
    ([field]) => !(outputSchema && OUTPUT_SCHEMA_FIELDS.includes(field)),
  );
  return {
    name,
    description,
    inputSchema: requiredSchemaOf(tool, note),
    outputSchema: outputSchema && new RawJson(outputSchema),
    ...fieldsFor("mcp", others, note),
  };
}
