import { anthropicStream, blockStart, CALL, callChunk, chatCalls, itemAdded, responsesStream } from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { type ResponseRule, reportOddity } from "./subject";

export const reusedIndex: ResponseRule = {
  id: "stream/reused-index",
  severity: "warning",
  explanation:
    "Each call needs an index of its own. A client that joins by index runs the arguments of two calls together, or keeps only one. Start a new call at each new id, or turn off parallel calls.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [chatCalls(CALL, callChunk({ index: 1, id: "call_2" }, "search"))],
    failing: [
      chatCalls(CALL, callChunk({ index: 0, id: "call_2" }, "search")),
      anthropicStream("tool_use", blockStart(0, "a"), blockStart(0, "b")),
      responsesStream(itemAdded(0, "a"), itemAdded(0, "b")),
    ],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "reused-index",
      ({ detail }) =>
        `A new call or block reuses index ${detail}, so a client that joins by index merges it with the one before. Split on the new id, or turn off parallel calls.`,
    ),
};
