import { quoted } from "../sentences";
import { anthropicStream, blockStart, CALL, callChunk, chatCalls, GEMINI_CALL, geminiStream } from "./examples";
import { openedCalls, type ResponseRule } from "./subject";

export const duplicateId: ResponseRule = {
  id: "stream/duplicate-id",
  severity: "error",
  explanation:
    "Two calls in one response have the same id, so their results cannot be told apart. Give each an id of its own before you answer, in the calls and in the results.",

  examples: {
    passing: [
      chatCalls(CALL, callChunk({ index: 1, id: "call_2" }, "search")),
      geminiStream("STOP", GEMINI_CALL, GEMINI_CALL),
    ],
    failing: [
      chatCalls(CALL, callChunk({ index: 1, id: "call_1" }, "search")),
      anthropicStream("tool_use", blockStart(0, "a"), blockStart(1, "a")),
    ],
  },
  find({ reading }) {
    const seen = new Set<string>();
    for (const { id, name, frame } of openedCalls(reading)) {
      if (!id || !name) continue;
      if (seen.has(id)) {
        return [
          {
            frame,
            message: `Two calls have the same id, ${quoted(id)}, so their results cannot be told apart. Give each its own before you answer.`,
          },
        ];
      }
      seen.add(id);
    }
    return [];
  },
};
