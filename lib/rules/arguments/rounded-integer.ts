import { clip } from "@/lib/schema/describe";
import { pathOf } from "@/lib/schema/walk";
import { nameOf } from "../sentences";
import { type CallRule, MOST_FINDINGS } from "./subject";

export const roundedInteger: CallRule = {
  id: "arguments/rounded-integer",
  severity: "warning",
  explanation:
    "JavaScript reads every JSON number as a double, which cannot hold all integers above 2^53, so a long id silently becomes another id. Declare such ids as strings.",
  examples: {
    passing: ['{"query":"9007199254740993"}', '{"query":"cats","ids":[9007199254740992,10000000000000000000]}'],
    failing: ['{"query":"cats","ids":[9007199254740993]}'],
  },
  find: ({ visits }) =>
    visits
      .filter(({ value }) => value.type === "number" && isRounded(value.text))
      .slice(0, MOST_FINDINGS + 1)
      .map((visit) => {
        const path = pathOf(visit);
        const { text } = visit.value;
        // A double prints its shortest digits, which can be the very ones that were written.
        const read = String(Number(text)) === text ? BigInt(Number(text)) : Number(text);
        return {
          path,
          message: `${nameOf(path)} is ${clip(text)}, which JavaScript rounds to ${read}. Declare it as a string.`,
        };
      }),
};

function isRounded(literal: string): boolean {
  if (!/^-?\d{16,}$/.test(literal)) return false;
  const double = Number(literal);
  return !Number.isFinite(double) || BigInt(double) !== BigInt(literal);
}
