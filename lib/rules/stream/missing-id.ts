import { asCode } from "@/lib/schema/wording";
import {
  anthropicStream,
  blockStart,
  callChunk,
  chatCalls,
  FIRST,
  GEMINI_CALL,
  geminiStream,
  wholeBody,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { openedCalls, type ResponseRule, theCall } from "./subject";

export const missingId: ResponseRule = {
  id: "stream/missing-id",
  severity: "warning",
  explanation:
    "A result names its call by id, so a call without one cannot be answered as it is. Make an id up, and send it in both the call and the result. Gemini pairs by name and order, and needs none.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [
      chatCalls(callChunk({ index: 0 }, "search", ""), callChunk(FIRST, undefined)),
      geminiStream("STOP", GEMINI_CALL),
    ],
    failing: [
      chatCalls(callChunk({ index: 0 }, "search")),
      anthropicStream("tool_use", blockStart(0, "")),
      wholeBody("openai-responses", { output: [{ type: "function_call", id: "fc_1", name: "search" }] }),
    ],
  },
  find({ wire, reading }) {
    const [first, ...others] = openedCalls(reading).filter(({ id, name }) => !id && name);
    if (!first || wire === "gemini") return [];
    const field = asCode(wire === "openai-responses" ? "call_id" : "id");
    const more = others.length > 0 ? ` or for ${others.length} more` : "";
    const message = `No ${field} comes for ${theCall(first.name)}${more}, so a result cannot refer to it. Make an id up, and send it in both the call and its result.`;
    return [{ frame: first.frame, message }];
  },
};
