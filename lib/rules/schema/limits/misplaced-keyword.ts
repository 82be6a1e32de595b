import type { JsonPath } from "@/lib/json/source";
import { remove } from "../../edits";
import type { Fix } from "../../finding";
import { OPENAI, SEARCH, TEXT, toolWith } from "../examples";
import { removal } from "../fixes";
import type { SchemaRule, ToolReport, ToolSubject } from "../subject";

const KEYWORDS_OF_ROOT = ["required", "additionalProperties", "$defs"];

export const misplacedKeyword: SchemaRule = {
  id: "schema/misplaced-keyword",
  severity: "warning",
  explanation:
    "One brace too early or too late leaves a field where nothing reads it. `required` and `additionalProperties` go inside the schema, and `strict` goes beside the tool's name.",
  examples: {
    passing: [toolWith({ strict: true })],
    failing: [
      toolWith({ parameters: { type: "object", properties: { query: TEXT } }, required: ["query"] }),
      toolWith({ parameters: { ...SEARCH.parameters, strict: true } }),
      toolWith({ strict: "true" }),
      { tools: [{ type: "function", function: SEARCH, strict: true }], target: OPENAI },
    ],
  },
  find: (tool) => [...besideSchema(tool), ...strayStrict(tool)],
};

const moving = (title: string, from: JsonPath, path: JsonPath, json: string): Fix => ({
  title,
  edits: [remove(from), { op: "set", path, json }],
});

function besideSchema({ root, body, bodyPath, schemaField }: ToolSubject): ToolReport[] {
  return KEYWORDS_OF_ROOT.flatMap((keyword) => {
    const value = body.at(keyword);
    if (!root || !value || value.type === "null") return [];
    const path = [...bodyPath, keyword];
    const moved = moving(`Move it into \`${schemaField}\``, path, root.pathTo(keyword), value.compact);
    const fix = root.has(keyword) ? removal(path) : moved;
    return [{ message: `\`${keyword}\` is outside the schema, where it has no effect. ${fix.title}.`, path, fix }];
  });
}

function strayStrict({ audience, root, source, body, bodyPath, isStrict }: ToolSubject): ToolReport[] {
  const proper = [...bodyPath, "strict"];
  const given = body.at("strict");
  if (given && given.type !== "boolean" && given.type !== "null")
    return [{ message: "`strict` must be `true` or `false`, without quotes.", path: proper }];
  if (given || isStrict || audience.wire === "gemini") return [];
  const report = (place: string, path: JsonPath): ToolReport => ({
    message: `\`strict\` is ${place}, where it has no effect. Move it beside the tool's name.`,
    path,
    fix: moving("Move `strict` beside the name", path, proper, "true"),
  });
  if (source.at("strict")?.text === "true") return [report("outside `function`", ["strict"])];
  if (root?.keywords.get("strict")?.text !== "true") return [];
  // Some libraries always write it there.
  return [{ ...report("inside the schema", root.pathTo("strict")), severity: "hint" }];
}
