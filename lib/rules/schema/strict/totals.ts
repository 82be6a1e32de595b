import { formatCount } from "@/lib/schema/wording";
import { REPORTS, readIn } from "../../citations";
import { refusal } from "../audience";
import { ANTHROPIC, manyTools, OPENAI, objectOf, TEXT } from "../examples";
import type { ListSubject, SchemaRule, ToolSummary } from "../subject";

const CAPS: { most: number; noun: string; measure(tool: ToolSummary): number }[] = [
  { most: 20, noun: "strict tools", measure: () => 1 },
  { most: 24, noun: "optional parameters in strict tools", measure: ({ optionalCount }) => optionalCount },
  { most: 16, noun: "parameters with a union type in strict tools", measure: ({ unionCount }) => unionCount },
];

const strictWith = (parameters: object): object => ({ strict: true, parameters });

export const totals: SchemaRule<ListSubject> = {
  id: "schema/strict-totals",
  severity: "warning",
  explanation:
    "Anthropic compiles all the strict tools of a request together, and takes 20 of them, with 24 optional parameters and 16 of a union type in all. Keep `strict` for the tools where a wrong argument costs most.",
  appliesTo: "Strict tools at Anthropic",
  source: readIn(REPORTS),
  examples: {
    passing: [manyTools(20, ANTHROPIC, strictWith(objectOf({}))), manyTools(21, OPENAI, strictWith(objectOf({})))],
    failing: [
      manyTools(21, ANTHROPIC, strictWith(objectOf({}))),
      manyTools(13, ANTHROPIC, strictWith({ ...objectOf({ from: TEXT, to: TEXT }), required: [] })),
      manyTools(17, ANTHROPIC, strictWith(objectOf({ from: { type: ["string", "null"] } }))),
    ],
  },
  find: ({ audience, tools }) =>
    CAPS.flatMap(({ most, noun, measure }) => {
      const count = tools.reduce((sum, tool) => sum + (tool?.isStrict ? measure(tool) : 0), 0);
      if (count <= most) return [];
      const fault = `There are ${formatCount(count)} ${noun}, which is more than ${most}.`;
      return refusal(audience, { anthropic: "reported" }, fault, "Turn `strict` off for some tools.");
    }),
};
