import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { OPENAI_SDK, REPORTS, readIn } from "../../citations";
import { setTo } from "../../edits";
import { refusal } from "../audience";
import { ANTHROPIC, OPENAI, queryOf, strictQueryOf, TEXT } from "../examples";
import { spelledFor } from "../fixes";
import type { SchemaRule } from "../subject";
import { titleOf } from "../wording";

export const arrayWithoutItems: SchemaRule = {
  id: "schema/array-without-items",
  severity: "error",
  explanation:
    "JSON Schema lets an array leave its items open, but some providers refuse the whole request for it. It usually comes from a bare `list` annotation. Say what the items are, which also helps the model.",
  appliesTo: "OpenAI, and Gemini's `parameters`",
  source: readIn(`${OPENAI_SDK}; outside strict mode, ${REPORTS}`),
  examples: {
    passing: [queryOf({ type: "array", items: TEXT }, OPENAI), queryOf({ type: "array" }, ANTHROPIC)],
    failing: [
      queryOf({ type: "array" }, OPENAI),
      queryOf({ anyOf: [{ type: ["array", "null"] }, TEXT] }),
      strictQueryOf({ type: "array" }, OPENAI),
    ],
  },
  find({ audience, schemas, isStrict, isGeminiSubset }) {
    // Strict mode refuses `prefixItems` itself.
    const open = schemas.filter((schema) => lacksItems(schema) && !(isStrict && schema.has("prefixItems")));
    return open.flatMap((schema) => {
      const refusals = refusal(
        audience,
        { openai: isStrict ? "documented" : "reported", google: isGeminiSubset && "reported" },
        `${titleOf(schema)} is an array without \`items\`.`,
        "Add `items`, with the schema of one item.",
      );
      const path = schema.pathTo("items");
      const fix =
        isStrict || isGeminiSubset
          ? { title: "Make it a list of strings", edits: [setTo(path, { type: spelledFor(schema, "string") })] }
          : { title: "Allow items of any type", edits: [setTo(path, {})] };
      return refusals.map((refused) => ({ ...refused, path: schema.path, fix }));
    });
  },
};

function lacksItems(schema: Subschema): boolean {
  const { holder, types, isBranch } = schema;
  if (!holder || !types.includes("array") || schema.has("items", "$ref", ...UNION_KEYWORDS)) return false;
  return !(isBranch && holder.parent.has("items"));
}
