import { OPENAI_GUIDE, readIn } from "../../citations";
import { allowingNull } from "../allowing-null";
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
