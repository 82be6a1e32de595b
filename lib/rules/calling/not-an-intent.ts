import type { CallingRule } from "./subject";

export const notAnIntent: CallingRule = {
  id: "calling/not-an-intent",
  kind: "structured",
  severity: "error",
  explanation:
    "With structured output, the whole reply has to be one JSON object whose `intent` names a tool, or is `final_answer` and comes with a `message`. A server that ignores the schema leaves that to the model, which may answer in prose or write several objects.",
  examples: {
    passing: [
      '{"intent": "search", "arguments": {"query": "cats"}}',
      '```json\n{"intent": "final_answer", "message": "{Hello}"}\n```',
    ],
    failing: [
      "Cats are small.",
      '{"tool": "search"}',
      '{"intent": "final_answer"}',
      '{"intent": "search", "arguments": {}}\n{"intent": "search", "arguments": {}}',
    ],
  },
  find({ calling, reading }) {
    const isProse = reading.parts.some((part) => part.kind === "text" && !part.fromIntent && part.text.trim() !== "");
    if (calling.kind !== "structured" || !isProse) return [];
    const message =
      "The reply is not one JSON object with an `intent`, and a `message` if it answers, so a switch on it has nothing to go by. Retry, or use a server that enforces the schema.";
    return [{ message }];
  },
};
