import {
  anthropicEvents,
  blockStart,
  CALL,
  chatFrames,
  chunk,
  GEMINI_CALL,
  geminiStream,
  SOUND,
  stopReason,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { lastFrame, type ResponseRule } from "./subject";

export const noClosingEvent: ResponseRule = {
  id: "stream/no-closing-event",
  severity: "warning",
  explanation:
    "The finish reason came, so the turn is whole, but the event that closes the stream did not. Most clients do without `[DONE]`. Anthropic's stream helpers wait for `message_stop` before they give a message.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [SOUND, geminiStream("STOP", GEMINI_CALL)],
    failing: [chatFrames(CALL, chunk({}, "tool_calls")), anthropicEvents(blockStart(0, "a"), stopReason("tool_use"))],
  },
  find(response) {
    const { wire, reading } = response;
    if (reading.ended || reading.finishReason === undefined) return [];
    const frame = lastFrame(response);
    if (wire === "anthropic") {
      return [
        {
          frame,
          message:
            "The stream ends without `message_stop`, so Anthropic's stream helpers give no final message. Have the server or proxy send it.",
        },
      ];
    }
    const message = "The stream has its finish reason but no closing event, such as `[DONE]`. Do not depend on one.";
    return [{ frame, severity: "hint", message }];
  },
};
