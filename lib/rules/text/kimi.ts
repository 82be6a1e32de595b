import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const kimi: TextRule = {
  id: "text/kimi",
  severity: "error",
  explanation:
    "Kimi K2 writes a call between special tokens, with its name inside an id such as `functions.search:0`. vLLM reads them with the `kimi_k2` parser.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["A call starts with <|tool_call_begin|> there."],
    failing: ['<|tool_call_begin|>functions.search:0<|tool_call_argument_begin|>{"query":"cats"}<|tool_call_end|>'],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "kimi");
    return reportLeaks(own, "between Kimi's tokens", serverAdvice("kimi_k2"));
  },
};
