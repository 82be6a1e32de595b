import { quoted } from "../sentences";
import { callChunk, chatCalls, FIRST } from "./examples";
import { OPENAI_CLIENT } from "./sources";
import { type ResponseRule, reportOddity, theCall } from "./subject";

export const repeatedName: ResponseRule = {
  id: "stream/repeated-name",
  severity: "warning",
  explanation:
    "A call's name comes once, in its first piece. Clients that append every piece end up with the name several times over, and find no such tool. Set the name instead of appending to it.",
  appliesTo: "Chat Completions",
  source: OPENAI_CLIENT,
  examples: {
    passing: [chatCalls(callChunk(FIRST, "search", ""), callChunk({ index: 0 }, ""))],
    failing: [chatCalls(callChunk(FIRST, "search", ""), callChunk({ index: 0 }, "search"))],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "repeated-name",
      ({ detail = "" }) =>
        `The name is repeated in a later piece of ${theCall(detail)}, so a client that appends reads ${quoted(detail + detail)}. Set the name instead of appending to it.`,
    ),
};
