import {
  ARGUMENTS,
  anthropicStream,
  callChunk,
  chatCalls,
  chunk,
  FIRST,
  geminiStream,
  inputDelta,
  responsesStream,
} from "./examples";
import { openedCalls, type ResponseRule } from "./subject";

export const missingName: ResponseRule = {
  id: "stream/missing-name",
  severity: "error",
  explanation:
    "A call has no name, so no tool can be chosen. Either its opening event was lost, or the server gave later pieces a new index. Check that the log is whole, and then the server's tool parser.",

  examples: {
    passing: [
      chatCalls(callChunk(FIRST, undefined), callChunk({ index: 0 }, "search", "")),
      chatCalls(chunk({ tool_calls: [{ ...FIRST, type: "custom", custom: { name: "sql", input: "SELECT 1" } }] })),
    ],
    failing: [
      chatCalls(callChunk({ index: 0 }, undefined)),
      anthropicStream("tool_use", inputDelta(0, ARGUMENTS)),
      responsesStream({ type: "response.function_call_arguments.delta", output_index: 0, delta: ARGUMENTS }),
      geminiStream("STOP", { functionCall: { args: {} } }),
    ],
  },
  find({ reading }) {
    const nameless = openedCalls(reading).find(({ name }) => name === "");
    if (!nameless) return [];
    const cause = reading.oddities?.["unopened-call"]
      ? "Arguments come for a call that no event opened, so it has no name and no id."
      : "A call has no name, so no tool can be chosen.";
    return [{ frame: nameless.frame, message: `${cause} Check that no frame was lost, and the server's tool parser.` }];
  },
};
