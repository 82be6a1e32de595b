import type { JsonEdit } from "@/lib/json/edit-types";
import type { Subschema } from "@/lib/schema/subschemas";
import { OPENAI_GUIDE, readIn } from "../../citations";
import { setTo } from "../../edits";
import { refusal } from "../audience";
import { ANTHROPIC, OPENAI, objectOf, strictQueryOf, TEXT } from "../examples";
import { requiring } from "../fixes";
import type { SchemaRule } from "../subject";
import { hasBooleanRequired } from "../validity/boolean-required";
import { labelOf, quotedList } from "../wording";
import { strictObjects } from "./scope";

const allOptional = (properties: object): object => ({ ...objectOf(properties), required: undefined });

export const optionalProperty: SchemaRule = {
  id: "schema/strict-optional",
  severity: "error",
  explanation:
    "In OpenAI's strict mode every property has to be in `required`. To let the model leave a value out, allow `null` for it, and treat null as absent in your code.",
  appliesTo: "Strict tools at OpenAI",
  source: readIn(OPENAI_GUIDE),
  examples: {
    passing: [strictQueryOf(allOptional({ text: TEXT }), ANTHROPIC)],
    failing: [
      strictQueryOf({ ...objectOf({ text: TEXT, sort: { ...TEXT, enum: ["new"] } }), required: ["text"] }, OPENAI),
      strictQueryOf(allOptional({ text: { anyOf: [TEXT] }, same: { $ref: "#" } }), OPENAI),
    ],
  },
  find: (tool) =>
    strictObjects(tool).flatMap((schema) => {
      const optional = schema.optionalProperties.filter((property) => !hasBooleanRequired(property));
      const names = optional.map(({ propertyName = "" }) => propertyName);
      const [first] = optional;
      if (!first) return [];
      const them = names.length === 1 ? "it" : "them";
      const refusals = refusal(
        tool.audience,
        { openai: "basic" },
        `The tool is strict, but \`required\` of ${labelOf(schema)} leaves out ${quotedList(names)}.`,
        `List ${them} there, and allow \`null\` for a value that may be absent.`,
      );
      const edits = [...optional.flatMap(allowingNull), ...requiring(schema, names)];
      const fix = { title: `Require ${them} and allow \`null\``, edits };
      return refusals.map((refused) => ({ ...refused, path: first.path, fix }));
    }),
};

function allowingNull(schema: Subschema): JsonEdit[] {
  const { keywords, types, path, source } = schema;
  const append = (keyword: string, json: string): JsonEdit[] => {
    const { length } = keywords.get(keyword)?.items ?? [];
    return length > 0 ? [{ op: "insert", path: schema.pathTo(keyword, length), json }] : [];
  };
  if ([schema, ...schema.under("anyOf")].some((branch) => branch.types.includes("null"))) return [];
  if (types.length === 0 && schema.has("anyOf")) return append("anyOf", '{"type":"null"}');
  if (types.length === 0 || schema.has("const"))
    return [{ op: "set", path, json: `{"anyOf":[${source.compact},{"type":"null"}]}` }];
  return [setTo(schema.pathTo("type"), [...types, "null"]), ...append("enum", "null")];
}
