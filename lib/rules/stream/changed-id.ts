import { callChunk, chatCalls, FIRST } from "./examples";
import { OPENAI_CLIENT } from "./sources";
import { type ResponseRule, reportOddity, theCall } from "./subject";

export const changedId: ResponseRule = {
  id: "stream/changed-id",
  severity: "warning",
  explanation:
    "A call's id comes once, in its first piece. Some servers make up a new one for every piece, and a client that splits on ids then sees many broken calls. Keep the first id of each index.",
  appliesTo: "Chat Completions",
  source: OPENAI_CLIENT,
  examples: {
    passing: [chatCalls(callChunk(FIRST, "search", ""), callChunk(FIRST, undefined))],
    failing: [chatCalls(callChunk(FIRST, "search", ""), callChunk({ index: 0, id: "call_2" }, undefined))],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "changed-id",
      ({ detail }) => `The id changes in the middle of ${theCall(detail)}. Keep the first id of each index.`,
    ),
};
