import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { OPENAI_SDK, REPORTS, readIn } from "../../citations";
import { remove } from "../../edits";
import { nearestName } from "../../nearest-name";
import { quoted } from "../../sentences";
import { refusalOrWarning } from "../audience";
import { OPENAI, queryOf, SEARCH, TEXT, toolWith } from "../examples";
import { replacement } from "../fixes";
import type { SchemaRule } from "../subject";
import { labelOf } from "../wording";

/** Comparing every name with every other would not be linear. */
const MOST_CANDIDATES = 20;

export const requiredUndeclared: SchemaRule = {
  id: "schema/required-undeclared",
  severity: "error",
  explanation:
    "`required` names a property that `properties` does not describe, usually after a rename. It is valid JSON Schema, but the model is told nothing of a value that it must give, and some providers refuse the request.",
  appliesTo: "All; OpenAI's strict mode and Gemini refuse it",
  source: readIn(`${OPENAI_SDK}; for Gemini, ${REPORTS}`),
  examples: {
    passing: [queryOf({ type: "object", properties: { id: TEXT }, anyOf: [{ required: ["id"] }] })],
    failing: [
      toolWith({ parameters: { ...SEARCH.parameters, required: ["qeury"] } }),
      toolWith({ strict: true, parameters: { ...SEARCH.parameters, required: ["query", "page"] } }, OPENAI),
    ],
  },
  find: ({ audience, schemas, isStrict }) =>
    schemas.filter(declaresAll).flatMap((schema) => {
      const declared = new Set(schema.under("properties").map(({ propertyName }) => propertyName));
      const candidates = schema.optionalProperties
        .slice(0, MOST_CANDIDATES)
        .map(({ propertyName = "" }) => propertyName);
      return (schema.keywords.get("required")?.items ?? []).flatMap(({ string: name }, position) => {
        if (name === undefined || declared.has(name)) return [];
        const path = schema.pathTo("required", position);
        const meant = nearestName(name, candidates);
        const refused = refusalOrWarning(
          audience,
          { openai: isStrict && "basic", google: "reported" },
          `${quoted(name)} is required, but is not among the \`properties\` of ${labelOf(schema)}.`,
          meant ? `Did you mean ${quoted(meant)}?` : "Describe it there, or take it out of `required`.",
        );
        const taking = { title: `Take ${quoted(name)} out of \`required\``, edits: [remove(path)] };
        return [{ ...refused, path, fix: meant ? replacement(path, JSON.stringify(meant)) : taking }];
      });
    }),
};

/** No other schema can add to its properties. */
function declaresAll(schema: Subschema): boolean {
  if (!schema.isObject || schema.has("$ref", "patternProperties", "if", ...UNION_KEYWORDS)) return false;
  const { keywords, holder, isBranch } = schema;
  const isMalformed = schema.has("properties") && keywords.get("properties")?.type !== "object";
  if (isMalformed || keywords.get("additionalProperties")?.type === "object") return false;
  const isAlternative = holder?.keyword === "anyOf" || holder?.keyword === "oneOf";
  return !isBranch || (isAlternative && !holder.parent.has("properties", "$ref", "allOf") && !holder.parent.isBranch);
}
