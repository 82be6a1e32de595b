import { anthropicStream, blockStart, callChunk, chatCalls, itemAdded, responsesStream, SOUND } from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { type ResponseRule, reportOddity } from "./subject";

export const skippedIndex: ResponseRule = {
  id: "stream/skipped-index",
  severity: "hint",
  explanation:
    "Indexes should count from 0 with no gap. Proxies that convert between formats often keep the other format's numbers. A client that keeps calls in a list is then left with a hole, so keep them in a map.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [SOUND],
    failing: [
      chatCalls(callChunk({ index: 1, id: "call_1" }, "search")),
      anthropicStream("tool_use", blockStart(2, "a")),
      responsesStream(itemAdded(1, "a")),
    ],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "skipped-index",
      ({ detail }) =>
        `The stream jumps to index ${detail}, which leaves a hole in a client that keeps a list. Keep the pieces in a map by index.`,
    ),
};
