import { anthropicEvents, blockStart, CALL, CUT_CALL, chatFrames, chunk, geminiStream, inputDelta } from "./examples";
import { callInProgress, lastFrame, type ResponseRule, theCall } from "./subject";

export const noEnding: ResponseRule = {
  id: "stream/no-ending",
  severity: "error",
  explanation:
    "The response stops with no finish reason and no closing event. The connection was dropped, often by a proxy's time limit, or the log is incomplete. Treat it as a failure and retry: many clients pass it off as a finished turn.",

  examples: {
    passing: [chatFrames(CALL, chunk({}, "tool_calls"))],
    failing: [
      chatFrames(CUT_CALL),
      chatFrames(CUT_CALL, 'data: {"choices":[{"del'),
      chatFrames('{"choices":[{"mess'),
      anthropicEvents(blockStart(0, "a"), inputDelta(0, '{"query":"ca')),
      geminiStream(undefined, { text: "Cats are" }),
    ],
  },
  find(response) {
    const { reading, frameCount } = response;
    if (reading.ended || reading.finishReason !== undefined) return [];
    if (frameCount === 0) return [{ message: "The response ended with no body at all. Retry, and check the server." }];
    const call = callInProgress(response);
    const cut = call ? ` The arguments of ${theCall(call.name)} are truncated, so do not run it.` : "";
    const message = `The response is cut off: it ends with no finish reason and no closing event.${cut} The connection was dropped, or the log is incomplete. Retry, and check the time limit of any proxy.`;
    return [{ frame: lastFrame(response), message }];
  },
};
