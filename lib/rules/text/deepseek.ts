import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const deepseek: TextRule = {
  id: "text/deepseek",
  severity: "error",
  explanation:
    "DeepSeek models write a call between special tokens. vLLM reads them with the `deepseek_v31` parser, or `deepseek_v3` for V3 and R1, and the matching chat template.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["A call starts with <｜tool▁call▁begin｜> there."],
    failing: ['<｜tool▁call▁begin｜>search<｜tool▁sep｜>{"query":"cats"}<｜tool▁call▁end｜>'],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "deepseek");
    return reportLeaks(
      own,
      "between DeepSeek's tokens",
      `${serverAdvice("deepseek_v31")} V3 and R1 need \`deepseek_v3\`.`,
    );
  },
};
