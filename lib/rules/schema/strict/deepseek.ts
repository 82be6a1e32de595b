import { readIn } from "../../citations";
import { SEARCH, toolWith } from "../examples";
import type { ListSubject, SchemaRule } from "../subject";

const DEEPSEEK = { wire: "openai-chat", provider: "deepseek" } as const;

export const deepSeekStrict: SchemaRule<ListSubject> = {
  id: "schema/strict-deepseek",
  severity: "warning",
  explanation:
    "DeepSeek's strict mode needs the base URL that ends in `/beta`, and every tool of the request has to be strict.",
  appliesTo: "Strict tools at DeepSeek, in the Chat format",
  source: readIn("@ai-sdk/deepseek 3.0.94"),
  examples: {
    passing: [toolWith({}, DEEPSEEK)],
    failing: [
      {
        tools: [
          { ...SEARCH, strict: true },
          { name: "find", description: "Look up an order." },
        ],
        target: DEEPSEEK,
      },
      toolWith({ strict: true }, DEEPSEEK),
    ],
  },
  find({ audience, tools }) {
    const hasStrict = tools.some((summary) => summary?.isStrict);
    if (!hasStrict || !audience.receivers.deepseek || audience.wire !== "openai-chat") return [];
    if (tools.some((summary) => summary?.isStrict === false)) {
      const message = "Only some tools are strict, and DeepSeek's strict mode needs all. Make all strict, or none.";
      return [{ message, effect: "rejected" }];
    }
    const message = "DeepSeek has strict mode only at the base URL that ends in `/beta`. Check that you use it.";
    return [{ message, severity: "hint", effect: "changed" }];
  },
};
