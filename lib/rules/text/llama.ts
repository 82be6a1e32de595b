import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const llama: TextRule = {
  id: "text/llama",
  severity: "error",
  explanation:
    "Llama 3 writes a call as bare JSON, after `<|python_tag|>` or inside `<function=…>`, and other models fall back on bare JSON too. vLLM reads the JSON forms with the `llama3_json` parser and its chat template.",
  source: VLLM_GUIDE,
  examples: {
    passing: [
      '{"name": "Ada", "parameters": {"age": 36}}',
      '{"name": "search", "parameters": {"type": "object", "properties": {}}}',
    ],
    failing: [
      '<|python_tag|>{"name": "search", "parameters": {"query": "cats"}}<|eom_id|>',
      '{"name": "search", "parameters": {"query": "cats"}}',
      '<function=search>{"query": "cats"}</function>',
    ],
  },
  find(leaks) {
    const own = leaks.filter(({ form, code }) => form === "llama" || (form === "json" && !code));
    return reportLeaks(own, "as plain JSON, the way Llama does", serverAdvice("llama3_json"));
  },
};
