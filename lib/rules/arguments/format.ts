import { EMAIL_REGEX, IPV4_REGEX, UUID_REGEX } from "valibot";
import { clip } from "@/lib/schema/describe";
import { pathOf } from "@/lib/schema/walk";
import { nameOf } from "../sentences";
import { type CallRule, MOST_FINDINGS } from "./subject";

/** No value of these formats is longer, and the patterns are not made for more. */
const LONGEST_CHECKED = 2000;
const TIME = /^([01]\d|2[0-3]):[0-5]\d(:([0-5]\d|60)(\.\d+)?)?(z|[+-]\d\d:?\d\d)?$/i;

function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text);
}

/** Lenient where clients are: a time needs no seconds and no zone. */
const FORMATS = new Map<unknown, { example: string; fits(text: string): boolean }>([
  ["date", { example: "2027-01-31", fits: isDate }],
  ["time", { example: "09:30:00Z", fits: (text) => TIME.test(text) }],
  [
    "date-time",
    { example: "2027-01-31T09:30:00Z", fits: (text) => isDate(text.slice(0, 10)) && TIME.test(text.slice(11)) },
  ],
  ["email", { example: "ada@example.com", fits: (text) => EMAIL_REGEX.test(text.replace(/[^\w.@-]/gu, "x")) }],
  ["uri", { example: "https://example.com/", fits: (text) => URL.canParse(text) }],
  ["uuid", { example: "123e4567-e89b-42d3-a456-426614174000", fits: (text) => UUID_REGEX.test(text) }],
  ["ipv4", { example: "192.0.2.1", fits: (text) => IPV4_REGEX.test(text) }],
]);

export const format: CallRule = {
  id: "arguments/format",
  severity: "warning",
  explanation:
    "In JSON Schema, `format` only describes a value, so most validators let anything through and the tool then fails on it. Show an example in the parameter's description, and check the value in the tool.",
  examples: {
    passing: ['{"query":"tomorrow","since":"2028-02-29"}'],
    failing: ['{"query":"cats","since":"tomorrow"}', '{"query":"cats","since":"2027-02-30"}'],
  },
  find: ({ visits }) =>
    visits
      .flatMap((visit) => {
        const { value, shape } = visit;
        const text = value.string;
        if (text === undefined || text.length > LONGEST_CHECKED) return [];
        // In a union, one branch that takes the string as it is is enough.
        const names = shape.parts
          .filter(({ schema }) => schema.type === "string" || schema.format)
          .map(({ schema }) => schema.format);
        const expected = FORMATS.get(names[0]);
        if (!expected || names.some((name) => FORMATS.get(name)?.fits(text) ?? true)) return [];
        const path = pathOf(visit);
        const message = `${nameOf(path)} is ${clip(value.text)}, and its \`format\` is \`${names[0]}\`, as in "${expected.example}". The schema lets it through.`;
        return [{ path, message }];
      })
      .slice(0, MOST_FINDINGS + 1),
};
