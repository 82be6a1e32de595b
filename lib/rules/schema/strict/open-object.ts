import { ANTHROPIC_GUIDE, OPENAI_GUIDE, readIn } from "../../citations";
import { setTo } from "../../edits";
import { refusal } from "../audience";
import { ANTHROPIC, OPENAI, queryOf, strictQueryOf, TEXT, toolWith } from "../examples";
import type { SchemaRule } from "../subject";
import { labelOf } from "../wording";
import { strictObjects } from "./scope";

const OPEN = { type: "object", properties: { text: TEXT }, required: ["text"] };

export const openObject: SchemaRule = {
  id: "schema/strict-open-object",
  severity: "error",
  explanation:
    'In strict mode every object, nested ones too, has to say `"additionalProperties": false`. A map with free keys therefore cannot be strict: make it a list of objects that each hold a key and a value.',
  appliesTo: "Strict tools at OpenAI and Anthropic",
  source: readIn(`${OPENAI_GUIDE}; ${ANTHROPIC_GUIDE}`),
  examples: {
    passing: [queryOf(OPEN, OPENAI)],
    failing: [
      toolWith({ strict: true, parameters: OPEN }, OPENAI),
      strictQueryOf({ type: "array", items: OPEN }, ANTHROPIC),
      strictQueryOf({ type: "object", additionalProperties: TEXT }, OPENAI),
    ],
  },
  find: (tool) =>
    strictObjects(tool).flatMap((schema) => {
      const given = schema.keywords.get("additionalProperties");
      if (given?.text === "false") return [];
      const isMap = given?.type === "object" || !(schema.has("properties") || schema === tool.root);
      const refusals = refusal(
        tool.audience,
        { openai: "basic", anthropic: "documented" },
        `The tool is strict, but ${labelOf(schema)} lacks \`"additionalProperties": false\`.`,
        isMap ? "List its properties, or make it a list of keys and values." : "Add it.",
      );
      const path = schema.pathTo("additionalProperties");
      const fix = isMap ? undefined : { title: "Set `additionalProperties` to `false`", edits: [setTo(path, false)] };
      return refusals.map((refused) => ({ ...refused, path: given ? path : schema.path, fix }));
    }),
};
