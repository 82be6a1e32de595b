import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath } from "@/lib/json/source";
import type { Subschema } from "@/lib/schema/subschemas";
import { listOf } from "@/lib/schema/wording";
import { geminiToJsonSchema } from "@/lib/wire/gemini/schema-dialect";
import { hasUpperCaseType } from "@/lib/wire/tool-definition";
import { GEMINI_SDK, readIn } from "../../citations";
import { quoted } from "../../sentences";
import { refusal } from "../audience";
import { GEMINI, queryOf, SEARCH, TEXT, type ToolsExample } from "../examples";
import type { SchemaRule } from "../subject";

/** Vertex also has `ref` and `defs`. */
const KEYWORDS = new Set(
  `anyOf default description enum example format items maxItems maxLength maxProperties maximum minItems minLength
  minProperties minimum nullable pattern properties propertyOrdering required title type ref defs`.split(/\s+/),
);

const MOST_LISTED = 6;

function sentWith(query: object, type = "object"): ToolsExample {
  const parameters = { type, properties: { query }, required: ["query"] };
  return { tools: [{ ...SEARCH, parameters }], target: GEMINI, isSent: true };
}

export const geminiSubset: SchemaRule = {
  id: "schema/gemini-subset",
  severity: "error",
  explanation:
    "Gemini's `parameters` is a subset of OpenAPI, and any other keyword is an unknown field to it. It has no `$ref`, `const`, `oneOf`, `allOf` or `additionalProperties`, one type for each value, and only strings in `enum`. `parametersJsonSchema` takes JSON Schema instead.",
  appliesTo: "Gemini's `parameters`",
  source: readIn(GEMINI_SDK),
  examples: {
    passing: [sentWith({ type: "STRING", nullable: true, max_length: "80" }), queryOf({ const: "all" }, GEMINI)],
    failing: [
      sentWith({ ...TEXT, const: "all" }),
      sentWith({ type: ["string", "null"] }),
      sentWith({ ...TEXT, nullable: true, examples: ["cats"] }),
      sentWith({ type: "INTEGER", enum: [1, 2] }, "OBJECT"),
    ],
  },
  find({ audience, root, schemas, isGeminiSubset }) {
    const misfits = isGeminiSubset ? schemas.flatMap(misfitsIn) : [];
    const [first] = misfits;
    if (!root || !first) return [];
    const kinds = [...new Set(misfits.map(({ words }) => words))];
    const refusals = refusal(
      audience,
      { google: "documented" },
      `The schema in \`parameters\` has ${listOf(kinds, "and", MOST_LISTED)}.`,
      "Send it as `parametersJsonSchema`, which takes JSON Schema.",
    );
    const fix = { title: "Send it as `parametersJsonSchema`", edits: asJsonSchema(root, schemas) };
    return refusals.map((refused) => ({ ...refused, path: first.path, fix }));
  },
};

function misfitsIn(schema: Subschema): { words: string; path: JsonPath }[] {
  return [...schema.keywords].flatMap(([keyword, value]) => {
    const path = schema.pathTo(keyword);
    if (!KEYWORDS.has(keyword)) return [{ words: quoted(keyword), path }];
    if ((keyword === "type" || keyword === "items") && value.type === "array")
      return [{ words: `a list in \`${keyword}\``, path }];
    const isOddEnum = keyword === "enum" && value.items.some(({ type }) => type !== "string");
    return isOddEnum ? [{ words: "an `enum` of other values than strings", path }] : [];
  });
}

function asJsonSchema({ path, source }: Subschema, schemas: Subschema[]): JsonEdit[] {
  const rename: JsonEdit = { op: "rename", path, key: "parametersJsonSchema" };
  const isInDialect = schemas.some((schema) => hasUpperCaseType(schema.source) || schema.has("nullable"));
  return isInDialect ? [rename, { op: "set", path, json: geminiToJsonSchema(source) }] : [rename];
}
