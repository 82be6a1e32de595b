import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const pythonic: TextRule = {
  id: "text/pythonic",
  severity: "error",
  explanation:
    "Llama 3.2 and 4 write calls as a Python list. vLLM reads it with the `pythonic` parser, or `llama4_pythonic` for Llama 4. The recovered arguments are turned into JSON.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["[search(query=word) for word in words]"],
    failing: ['[search(query="cats", exact=True)]'],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "pythonic");
    return reportLeaks(own, "as a Python list", serverAdvice("pythonic"));
  },
};
