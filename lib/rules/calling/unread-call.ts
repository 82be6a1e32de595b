import { asCode } from "@/lib/schema/wording";
import { spokenText } from "@/lib/wire/reading";
import { findLeakedCalls } from "../text/leaked-calls";
import type { CallingRule } from "./subject";

export const unreadCall: CallingRule = {
  id: "calling/unread-call",
  kind: "prompted",
  severity: "error",
  explanation:
    "With prompted calling, nothing holds the model to the format. It may leave out the delimiters, use those that it was trained on, or write something between them that is not a JSON object with a `name`. Show the format in an example, or use the delimiters that the model knows.",
  examples: {
    passing: [
      '<tool_call>{"name": "search", "arguments": {"query": "cats"}}</tool_call>',
      "Calls go after `<tool_call>`, but I need none.",
    ],
    failing: [
      "<tool_call>search(cats)</tool_call>",
      "<tool_call>{'name': 'search', 'arguments': {}}</tool_call>",
      '{"name": "search", "arguments": {"query": "cats"}}',
    ],
  },
  find({ calling, reading, toolNames }) {
    if (calling.kind !== "prompted") return [];
    const text = spokenText(reading);
    const opener = asCode(calling.opener);
    if (text.replace(/`[^`\n]+`/g, "").includes(calling.opener)) {
      const message = `What follows ${opener} is not a JSON object with a \`"name"\`, so no call was read from it. Retry, or make the example in the tool prompt plainer.`;
      return [{ message }];
    }
    const [call] = findLeakedCalls(text, toolNames).calls;
    if (!call) return [];
    const message = `The model called ${asCode(call.name)} without ${opener}, so the call stays text. Change the delimiters to the ones that it uses, or make the tool prompt plainer.`;
    return [{ message }];
  },
};
