import { asCode } from "@/lib/schema/wording";
import {
  ARGUMENTS,
  anthropicStream,
  blockStart,
  callChunk,
  chatCalls,
  inputDelta,
  itemAdded,
  responsesStream,
  SOUND,
  wholeBody,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { type ResponseRule, reportOddity } from "./subject";

export const missingIndex: ResponseRule = {
  id: "stream/missing-index",
  severity: "warning",
  explanation:
    "Clients join the pieces of a call or a text by their index. Without one, they drop the pieces or throw. Have the server or proxy number them from 0, or treat a piece with no index as part of the last call.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [
      SOUND,
      wholeBody("openai-chat", {
        choices: [{ message: { tool_calls: [{ id: "call_1", function: { name: "search" } }] } }],
      }),
    ],
    failing: [
      chatCalls(callChunk({ id: "call_1" }, "search")),
      anthropicStream("tool_use", blockStart(undefined, "a")),
      anthropicStream("tool_use", blockStart(0, "a"), { ...inputDelta(0, ARGUMENTS), index: undefined }),
      responsesStream(itemAdded(undefined, "a")),
    ],
  },
  find({ wire, reading }) {
    const field = asCode(wire === "openai-responses" ? "output_index" : "index");
    return reportOddity(
      reading,
      "missing-index",
      () =>
        `A piece of the stream has no ${field}, which clients need to tell what it continues. Have the server send it, or supply it before your client reads the stream.`,
    );
  },
};
