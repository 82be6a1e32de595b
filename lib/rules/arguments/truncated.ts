import type { CallRule } from "./subject";
import { splitAtTopLevel } from "./top-level";

export const truncated: CallRule = {
  id: "arguments/truncated",
  severity: "error",
  explanation:
    "The text stops before the JSON is complete, usually because the response reached its token limit or the stream broke. Check the finish reason, and raise the limit or ask for less in one call. Do not run a repaired call: its last value may be cut short.",
  examples: {
    passing: ['{"query":"cats"}', '{"ids":[1}', "{'query':'cats'"],
    failing: ['{"query":"ca', '{"query":"cats","exact":tr', '{"ids":[1,', '{"filter":{}'],
  },
  find({ text, problem }) {
    if (!problem || !/^\s*[{[]/.test(text)) return [];
    const breaksAtTheEnd = problem.offset + problem.length >= text.trimEnd().length;
    const isWrongPunctuation = /[\]}[{,:]/.test(text.charAt(problem.offset));
    if (!breaksAtTheEnd || isWrongPunctuation || splitAtTopLevel(text).closed.length > 0) return [];
    const cause = "The arguments are not JSON: they are cut off before the end.";
    return [
      {
        message: `${cause} Check the finish reason, and raise the token limit if it was reached.`,
        feedback: `${cause} Send the call again as one complete JSON object.`,
      },
    ];
  },
};
