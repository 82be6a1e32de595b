import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const harmony: TextRule = {
  id: "text/harmony",
  severity: "error",
  explanation:
    "gpt-oss addresses a call as a Harmony message `to=functions.name`. vLLM reads it with the `openai` parser. A server that strips special tokens leaves only the words of the header in the text.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["The header says to=functions.search when it calls."],
    failing: [
      '<|channel|>commentary to=functions.search <|constrain|>json<|message|>{"query":"cats"}<|call|>',
      'assistantcommentary to=functions.search json{"query":"cats"}',
    ],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "harmony");
    return reportLeaks(own, "in the Harmony format of gpt-oss", serverAdvice("openai"));
  },
};
