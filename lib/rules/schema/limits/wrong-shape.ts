import type { JsonPath } from "@/lib/json/source";
import { writeJson } from "@/lib/json/write";
import type { WireId } from "@/lib/session/types";
import { WIRE_NAMES } from "@/lib/wire/formats";
import { WRITERS } from "@/lib/wire/writers";
import { ANTHROPIC_SDK, GEMINI_SDK, OPENAI_SDK, readIn } from "../../citations";
import { setTo } from "../../edits";
import type { Fix } from "../../finding";
import { refusal } from "../audience";
import { ANTHROPIC, GEMINI, OPENAI, SEARCH } from "../examples";
import { renaming } from "../fixes";
import type { SchemaRule, ToolReport, ToolSubject } from "../subject";

const SHAPES: Record<WireId, { sketch: string; schemaFields: [string, ...string[]] }> = {
  "openai-chat": { sketch: '{type: "function", function: {name, parameters}}', schemaFields: ["parameters"] },
  "openai-responses": { sketch: '{type: "function", name, parameters}', schemaFields: ["parameters"] },
  anthropic: { sketch: "{name, input_schema}", schemaFields: ["input_schema"] },
  gemini: {
    sketch: "{functionDeclarations: [{name, parametersJsonSchema}]}",
    schemaFields: ["parametersJsonSchema", "parameters_json_schema", "parameters"],
  },
};

const FOR_CHAT = { type: "function", function: SEARCH };
const FOR_MCP = { ...SEARCH, parameters: undefined, inputSchema: SEARCH.parameters };

export const wrongShape: SchemaRule = {
  id: "schema/wrong-shape",
  severity: "error",
  explanation:
    "Each format wraps a tool in its own way, and has its own name for the schema's field. A definition that is copied from another format, or passed on from an MCP server, has to be respelled. Toolfiddle does so for the requests that it composes.",
  source: readIn(`${OPENAI_SDK}; ${ANTHROPIC_SDK}; ${GEMINI_SDK}`),
  examples: {
    passing: [
      { tools: [FOR_CHAT], target: OPENAI, isSent: true },
      { tools: [FOR_CHAT], target: ANTHROPIC },
    ],
    failing: [
      { tools: [FOR_CHAT], target: { wire: "openai-responses" }, isSent: true },
      { tools: [{ type: "function", ...SEARCH }], target: OPENAI, isSent: true },
      { tools: [{ function: SEARCH }], target: OPENAI, isSent: true },
      { tools: [FOR_MCP], target: ANTHROPIC, isSent: true },
      { tools: [FOR_MCP], target: GEMINI, isSent: true },
    ],
  },
  find(tool) {
    const { wire, isSent } = tool.audience;
    return wire && isSent ? shapeReports(tool, wire) : [];
  },
};

function shapeReports(tool: ToolSubject, wire: WireId): ToolReport[] {
  const { audience, source, bodyPath, schemaField } = tool;
  const { sketch, schemaFields } = SHAPES[wire];
  const advice = `${WIRE_NAMES[wire]} takes \`${sketch}\`.`;
  const report = (fault: string, fix: Fix | undefined, ...path: JsonPath): ToolReport[] => [
    { message: `The tool ${fault}. ${advice}`, path, effect: "rejected", fix },
  ];
  const isWrapped = bodyPath.length > 0;
  const isTyped = source.at("type")?.string === "function";
  const wantsType = wire.startsWith("openai");

  if (isWrapped !== (wire === "openai-chat"))
    return report(`is ${isWrapped ? "" : "not "}wrapped in \`function\``, respelling(tool, wire));
  if (isTyped && !wantsType) return report('has `"type": "function"`', respelling(tool, wire), "type");
  if (schemaField && !schemaFields.includes(schemaField)) {
    const path = [...bodyPath, schemaField];
    const fix = wantsType && !isTyped ? respelling(tool, wire) : renaming(path, schemaFields[0]);
    return report(`has its schema in \`${schemaField}\``, fix, ...path);
  }
  if (!schemaField && wire === "anthropic") {
    const edits = [setTo(["input_schema"], { type: "object", properties: {} })];
    return report("has no `input_schema`", { title: "Add a schema without parameters", edits });
  }
  if (isTyped || !wantsType) return [];
  // Some compatible servers take a function for granted.
  const fix = { title: 'Add `"type": "function"`', edits: [setTo(["type"], "function")] };
  const refusals = refusal(audience, { openai: "basic" }, 'The tool lacks `"type": "function"`.', advice);
  return refusals.map((refused) => ({ ...refused, path: [], fix }));
}

function respelling({ definition }: ToolSubject, wire: WireId): Fix | undefined {
  // Whether it already stands in `functionDeclarations` cannot be seen from the definition.
  if (wire === "gemini") return undefined;
  const [written] = WRITERS[wire].writeTools([definition], () => undefined);
  return { title: `Respell it for ${WIRE_NAMES[wire]}`, edits: [{ op: "set", path: [], json: writeJson(written) }] };
}
