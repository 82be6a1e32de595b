import { reportLeaks, serverAdvice, type TextRule, VLLM_GUIDE } from "./subject";

export const glm: TextRule = {
  id: "text/glm",
  severity: "error",
  explanation:
    "GLM models write a name after `<tool_call>`, and then an `<arg_key>` and an `<arg_value>` for each value. The `hermes` parser does not read that: vLLM needs `glm47`, or `glm45` for GLM-4.5 and 4.6. The values have no types, so the recovered ones follow the schema.",
  source: VLLM_GUIDE,
  examples: {
    passing: ["It writes <tool_call>name and then each <arg_key>."],
    failing: ["<tool_call>search\n<arg_key>query</arg_key>\n<arg_value>cats</arg_value>\n</tool_call>"],
  },
  find(leaks) {
    const own = leaks.filter(({ form }) => form === "glm");
    return reportLeaks(own, "in GLM's tags", `${serverAdvice("glm47")} GLM-4.5 and 4.6 need \`glm45\`.`);
  },
};
