import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const fencedJson: TextRule = {
  id: "text/fenced-json",
  severity: "error",
  explanation:
    "The model wrote the call in a Markdown code block instead of its own syntax, as small and code-tuned models do. Check that the chat template shows it the tools, or force a call with `tool_choice`. vLLM reads code blocks with the `xlam` parser.",
  source: VLLM_GUIDE,
  examples: {
    passing: [
      '```json\n{"name": "Ada", "arguments": {}}\n```',
      'For example:\n```json\n{"name": "search", "arguments": {}}\n```',
    ],
    failing: ['```json\n{"name": "search", "arguments": {"query": "cats"}}\n```'],
  },
  find(leaks) {
    const own = leaks.filter(({ form, code }) => form === "json" && code === "fence");
    return reportLeaks(own, "as JSON in a code fence", `${serverAdvice("xlam")} Or force a call with \`tool_choice\`.`);
  },
};
