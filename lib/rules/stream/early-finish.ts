import { CALL, callChunk, chatCalls, chunk, SOUND } from "./examples";
import { OPENAI_CLIENT } from "./sources";
import { type ResponseRule, reportOddity } from "./subject";

export const earlyFinish: ResponseRule = {
  id: "stream/early-finish",
  severity: "warning",
  explanation:
    "The finish reason belongs after the last piece. Some servers send one with each call, or before any, and a client that stops there loses the rest. Read until the stream closes.",
  appliesTo: "Chat Completions",
  source: OPENAI_CLIENT,
  examples: {
    passing: [SOUND],
    failing: [chatCalls(CALL, chunk({}, "tool_calls"), callChunk({ index: 1, id: "call_2" }, "search"))],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "call-after-finish",
      () =>
        "A piece of a call comes after the finish reason, so a client that stops there loses it. Read until the stream closes.",
    ),
};
