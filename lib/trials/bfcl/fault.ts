import type { JsonSource } from "@/lib/json/source";
import { asCode, clipped } from "@/lib/schema/wording";
import type { Aspect } from "../case";

/** The leaderboard's rules, each with the words that a failure starts with. */
export const RULES = {
  count: { words: "Wrong number of calls", aspect: "tool" },
  name: { words: "Wrong function name", aspect: "tool" },
  irrelevant: { words: "Call in an irrelevance case", aspect: "tool" },
  unreadable: { words: "Unreadable arguments", aspect: "valid" },
  missing: { words: "Missing parameter", aspect: "valid" },
  unexpected: { words: "Unexpected parameter", aspect: "valid" },
  type: { words: "Wrong type", aspect: "valid" },
  value: { words: "Wrong value", aspect: "values" },
} as const satisfies Record<string, { words: string; aspect: Aspect }>;

export type Rule = keyof typeof RULES;

export interface Fault {
  rule: Rule;
  /** What came and what was expected, with code in backticks. */
  detail: string;
}

export const reasonOf = ({ rule, detail }: Fault): string => `${RULES[rule].words}: ${detail}`;

const LONGEST_SHOWN = 120;

export function shown({ compact }: JsonSource): string {
  return asCode(clipped(compact, LONGEST_SHOWN));
}
