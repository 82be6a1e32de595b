import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const mistral: TextRule = {
  id: "text/mistral",
  severity: "error",
  explanation:
    "Mistral models write `[TOOL_CALLS]` and then a JSON list or, in newer ones, `name[ARGS]{…}`. vLLM reads both with the `mistral` parser. A server may know only one of the two forms.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["The [TOOL_CALLS] token comes first."],
    failing: [
      '[TOOL_CALLS] [{"name": "search", "arguments": {"query": "cats"}}]',
      '[TOOL_CALLS]search[ARGS]{"query": "cats"}',
    ],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "mistral");
    return reportLeaks(own, "after Mistral's `[TOOL_CALLS]`", serverAdvice("mistral"));
  },
};
