import { allows } from "@/lib/schema/allows";
import type { Subschema } from "@/lib/schema/subschemas";
import { queryOf, TEXT } from "../examples";
import type { SchemaRule, SchemaSubject, ToolReport } from "../subject";
import { titleOf } from "../wording";
import { TYPE_NAMES } from "./type-names";

const RANGES = [
  ["minimum", "maximum"],
  ["minLength", "maxLength"],
  ["minItems", "maxItems"],
] as const;

export const impossible: SchemaRule<SchemaSubject> = {
  id: "schema/impossible",
  severity: "warning",
  explanation:
    "The schema is valid, but no value fits it, so every call that has the parameter fails validation. An empty `enum` usually comes from a list that was built at run time. An `enum` on an array belongs in its `items`.",
  examples: {
    passing: [queryOf({ type: ["string", "null"], enum: ["new", null] })],
    failing: [
      queryOf({ ...TEXT, enum: [] }),
      queryOf({ type: "array", items: TEXT, enum: ["new", "old"] }),
      queryOf({ type: "integer", minimum: 10, maximum: 1 }),
    ],
  },
  find: ({ schemas }) => schemas.flatMap((schema) => [...choiceReports(schema), ...rangeReports(schema)]),
};

function choiceReports(schema: Subschema): ToolReport[] {
  const { types, keywords, isDialect } = schema;
  const choices = keywords.get("enum");
  const path = schema.pathTo("enum");
  if (choices?.type !== "array") return [];
  if (choices.items.length === 0)
    return [
      { message: `${titleOf(schema)} has an empty \`enum\`, so no value fits. List some, or leave it out.`, path },
    ];
  // Gemini's dialect writes the choices of a number as strings.
  if (isDialect || !types.every((type) => TYPE_NAMES.includes(type))) return [];
  if (choices.items.some((choice) => allows({ type: types }, undefined, choice))) return [];
  const advice = types.includes("array") ? "Move `enum` into `items`." : "Change the type or the values.";
  return [
    { message: `${titleOf(schema)} has no value in \`enum\` that is of its \`type\`, so none fits. ${advice}`, path },
  ];
}

function rangeReports(schema: Subschema): ToolReport[] {
  const boundOf = (keyword: string): number => Number(schema.keywords.get(keyword)?.text);
  return RANGES.filter(([lower, upper]) => boundOf(lower) > boundOf(upper)).map(([lower, upper]) => ({
    message: `${titleOf(schema)} has \`${lower}\` above \`${upper}\`, so no value fits. Correct one of them.`,
    path: schema.pathTo(lower),
  }));
}
