import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const qwenXml: TextRule = {
  id: "text/qwen-xml",
  severity: "error",
  explanation:
    "Qwen3-Coder writes a call as `<function=…>` with a `<parameter=…>` for each value. The `hermes` parser does not read that: vLLM needs `qwen3_xml`. The values have no types, so the recovered ones follow the schema.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["It opens with <function=name> and lists the parameters."],
    failing: ["<tool_call>\n<function=search>\n<parameter=query>\ncats\n</parameter>\n</function>\n</tool_call>"],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "qwen-xml");
    return reportLeaks(own, "in Qwen's XML", serverAdvice("qwen3_xml"));
  },
};
