import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const hermes: TextRule = {
  id: "text/hermes",
  severity: "error",
  explanation:
    "Hermes and most Qwen models write a call as JSON between `<tool_call>` tags, and the server has to take it out of the text. In vLLM that is the `hermes` parser. If it is on, look for broken JSON between the tags, which the parser passes on as text.",
  source: VLLM_GUIDE,
  examples: {
    passing: [
      "Calls go between <tool_call> and </tool_call>.",
      'Write `<tool_call>{"name":"search","arguments":{}}</tool_call>`.',
    ],
    failing: [
      '<tool_call>\n{"name": "search", "arguments": {"query": "cats"}}\n</tool_call>',
      'One moment. <tool_call>{"name": "search", "arguments": {"query": "ca',
    ],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "hermes");
    return reportLeaks(own, "between Hermes `<tool_call>` tags", serverAdvice("hermes"));
  },
};
