import { formatCount } from "@/lib/schema/wording";
import { base64In } from "./base64";
import { OVERSIZED_FROM, type ResultRule } from "./subject";

const CHARACTERS_PER_TOKEN = 4;

export const oversized: ResultRule = {
  id: "result/oversized",
  severity: "warning",
  explanation:
    "A result of 100,000 characters or more is sent again with every later request, and can crowd out the rest of the conversation or overflow the context window. Return only the fields that the model needs, or a page at a time.",
  examples: {
    passing: [{ text: "a".repeat(OVERSIZED_FROM - 1), isError: false }],
    failing: [{ text: "a".repeat(OVERSIZED_FROM), isError: false }],
  },
  find({ text }) {
    // Where base64 is what makes it large, that is the cause to report.
    if (text.length < OVERSIZED_FROM || base64In(text)) return [];
    const tokens = Number((text.length / CHARACTERS_PER_TOKEN).toPrecision(2));
    const size = `${formatCount(text.length)} characters, an estimated ${formatCount(tokens)} tokens`;
    return [{ message: `The result has ${size}. Every later request carries it: return less, or a page at a time.` }];
  },
};
