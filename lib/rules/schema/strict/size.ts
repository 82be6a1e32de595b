import type { Subschema } from "@/lib/schema/subschemas";
import { formatCount } from "@/lib/schema/wording";
import { OPENAI_GUIDE, readIn } from "../../citations";
import { refusal } from "../audience";
import { ANTHROPIC, OPENAI, strictQueryOf, TEXT } from "../examples";
import type { SchemaRule } from "../subject";

const LONG_ENUM = 250;

const choicesIn = (schema: Subschema): string[] =>
  schema.keywords.get("enum")?.items.map(({ string, text }) => string ?? text) ?? [];

const sumOf = (counts: number[]): number => counts.reduce((sum, count) => sum + count, 0);
const highestOf = (counts: number[]): number => counts.reduce((highest, count) => Math.max(highest, count), 0);
const lengthOf = (texts: string[]): number => sumOf(texts.map(({ length }) => length));

function charactersIn(schema: Subschema): number {
  const step = schema.holder?.step;
  const name = typeof step === "string" ? step : "";
  return lengthOf([name, schema.keywords.get("const")?.string ?? ""]) + lengthOf(choicesIn(schema));
}

interface Cap {
  most: number;
  noun: string;
  measure(schema: Subschema): number;
  total(counts: number[]): number;
}

const CAPS: Cap[] = [
  { most: 5000, noun: "properties", measure: ({ propertyName }) => Number(propertyName !== undefined), total: sumOf },
  { most: 10, noun: "levels of objects", measure: ({ level }) => level, total: highestOf },
  { most: 1000, noun: "`enum` values", measure: (schema) => choicesIn(schema).length, total: sumOf },
  { most: 120_000, noun: "characters in names and values", measure: charactersIn, total: sumOf },
  {
    most: 15_000,
    noun: `characters in one \`enum\` of over ${LONG_ENUM} values`,
    measure: (schema) => (choicesIn(schema).length > LONG_ENUM ? lengthOf(choicesIn(schema)) : 0),
    total: highestOf,
  },
];

const codes = (count: number): object => ({ ...TEXT, enum: Array.from({ length: count }, (_, code) => `c${code}`) });

export const size: SchemaRule = {
  id: "schema/strict-size",
  severity: "error",
  explanation:
    "OpenAI caps a strict schema at 5,000 properties, 10 levels, 1,000 `enum` values and 120,000 characters of names and values. An `enum` of over 250 values may hold 15,000 characters. Offer a long list of choices through a search tool instead.",
  appliesTo: "Strict tools at OpenAI",
  source: readIn(OPENAI_GUIDE),
  examples: {
    passing: [strictQueryOf(codes(1000), OPENAI), strictQueryOf(codes(1001), ANTHROPIC)],
    failing: [strictQueryOf(codes(1001), OPENAI)],
  },
  find({ audience, root, schemas, isStrict }) {
    if (!isStrict || !root) return [];
    return CAPS.flatMap(({ most, noun, measure, total }) => {
      const count = total(schemas.map(measure));
      if (count <= most) return [];
      const fault = `The tool is strict, and its schema has ${formatCount(count)} ${noun}.`;
      const advice = `Keep to ${formatCount(most)}, or turn \`strict\` off.`;
      return refusal(audience, { openai: "documented" }, fault, advice).map((refused) => ({
        ...refused,
        path: root.path,
      }));
    });
  },
};
