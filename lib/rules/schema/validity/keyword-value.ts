import { type JsonSource, parseStrict } from "@/lib/json/source";
import { describeValue } from "@/lib/schema/describe";
import type { Subschema } from "@/lib/schema/subschemas";
import { remove } from "../../edits";
import type { Fix } from "../../finding";
import { GEMINI, queryOf, SEARCH, TEXT, toolWith } from "../examples";
import { removal, replacement } from "../fixes";
import type { SchemaRule, SchemaSubject, ToolReport } from "../subject";
import { labelOf } from "../wording";
import { KIND_OF_KEYWORD, type Kind } from "./keyword-kinds";

export const keywordValue: SchemaRule<SchemaSubject> = {
  id: "schema/keyword-value",
  severity: "error",
  explanation:
    "Each keyword takes one kind of value, and a schema with another is not valid. Common causes are a null for an unset field, a number in quotes, an empty PHP map written as `[]`, and draft 4's `exclusiveMinimum: true`.",
  examples: {
    passing: [
      queryOf({ type: "object", default: { minimum: "none" }, examples: [{ type: 1 }] }),
      toolWith({ parameters: { type: "OBJECT", description: null, max_properties: "3" } }, GEMINI),
    ],
    failing: [
      queryOf({ ...TEXT, maxLength: "80" }),
      queryOf({ ...TEXT, description: null }),
      queryOf({ type: ["string", null] }),
      queryOf({ type: "number", minimum: 0, exclusiveMinimum: true }),
      toolWith({ parameters: { type: "object", properties: [] } }),
      toolWith({ parameters: { ...SEARCH.parameters, required: "query" } }),
    ],
  },
  find({ root, schemas }) {
    const isDraft4 = Boolean(root?.keywords.get("$schema")?.string?.includes("draft-04"));
    return schemas.flatMap((schema) =>
      [...schema.keywords].flatMap(([keyword, value]): ToolReport[] => {
        const kind = KIND_OF_KEYWORD.get(keyword);
        const isOldBound = keyword.startsWith("exclusive") && value.type === "boolean";
        const isOwnRule = keyword === "required" && value.type === "boolean";
        // Gemini's types write counts as strings.
        const isQuotedCount = schema.isDialect && /^(min|max)/.test(keyword) && /^\d+$/.test(value.string ?? "");
        if (!kind || kind.fits(value) || isOwnRule || isQuotedCount || (isOldBound && isDraft4)) return [];
        const fix = isOldBound ? boundFix(schema, keyword, value) : valueFix(schema, keyword, value, kind);
        const message = `\`${keyword}\` of ${labelOf(schema)} must be ${kind.expected}, and is ${describeValue(value)}.`;
        return [
          {
            message: fix ? `${message} ${fix.title}.` : message,
            path: schema.pathTo(keyword),
            effect: "rejected",
            fix,
          },
        ];
      }),
    );
  },
};

function valueFix(schema: Subschema, keyword: string, value: JsonSource, kind: Kind): Fix | undefined {
  const path = schema.pathTo(keyword);
  if (value.type === "null") return removal(path);
  const meant = kind.guesses?.(value).find((guess = "") => {
    const { source } = parseStrict(guess);
    return source && kind.fits(source);
  });
  return meant ? replacement(path, meant) : undefined;
}

function boundFix(schema: Subschema, keyword: string, value: JsonSource): Fix {
  const inclusive = keyword === "exclusiveMinimum" ? "minimum" : "maximum";
  const bound = schema.keywords.get(inclusive);
  const path = schema.pathTo(keyword);
  if (!bound || value.text === "false") return removal(path);
  const edits = [remove(schema.pathTo(inclusive)), ...replacement(path, bound.text).edits];
  return { title: `Put the bound in \`${keyword}\``, edits };
}
