import {
  anthropicStream,
  blockStart,
  callChunk,
  chatCalls,
  FIRST,
  GEMINI_CALL,
  geminiStream,
  inputDelta,
  itemAdded,
  responsesStream,
  SOUND,
  wholeBody,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { type ResponseRule, reportOddity, theCall } from "./subject";

export const objectArguments: ResponseRule = {
  id: "stream/object-arguments",
  severity: "warning",
  explanation:
    "In this place the arguments have to be JSON text in a string. Given an object, clients throw or read `[object Object]`, and a provider refuses it in the history. Update the server, or serialise the object first.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [SOUND, geminiStream("STOP", GEMINI_CALL)],
    failing: [
      chatCalls(callChunk(FIRST, "search", { query: "cats" })),
      anthropicStream("tool_use", blockStart(0, "a"), inputDelta(0, { query: "cats" })),
      responsesStream(itemAdded(0, "a", { query: "cats" })),
      wholeBody("openai-chat", {
        choices: [{ message: { tool_calls: [{ id: "a", function: { name: "search", arguments: {} } }] } }],
      }),
    ],
  },
  find: ({ reading }) =>
    reportOddity(
      reading,
      "object-arguments",
      ({ detail }) =>
        `The arguments of ${theCall(detail)} come as an object, where the format has a string of JSON. Update the server, or serialise them before your client reads them.`,
    ),
};
