import type { CallRule } from "./subject";

export const notJson: CallRule = {
  id: "arguments/not-json",
  severity: "error",
  explanation:
    "Unless the provider constrains decoding, nothing makes a model write valid JSON, and it can slip into Python, comments or a code fence. Send the parser's error back, or turn on the provider's strict mode.",
  examples: {
    passing: ['{"query":"cats"}', '{"query":"ca'],
    failing: ["{'query':'cats'}", '{"query":"cats",}', '{"query":"a\nb"}'],
  },
  find({ problem }) {
    if (!problem) return [];
    const message = `The arguments are not JSON: ${problem.message}.`;
    return [{ message, feedback: `${message} Send the call again as one valid JSON object.` }];
  },
};
