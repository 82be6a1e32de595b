import { asCode } from "@/lib/schema/wording";
import type { Report } from "../rule";
import {
  anthropicStream,
  blockStart,
  CALL,
  chatCalls,
  chatFrames,
  chunk,
  DONE,
  GEMINI_CALL,
  geminiStream,
  itemAdded,
  responsesStream,
  SOUND,
  wholeBody,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { type CheckedResponse, finishFrame, openedCalls, type ResponseRule } from "./subject";

const SAYS_CALLS = /^(tool_calls|tool_use)$/;
const SAYS_NONE = /^(stop|end_turn|stop_sequence|eos)$/i;
const ADVICE = "Decide by whether there are calls.";

function contradictionIn({ wire, reading, frameCount, isForced }: CheckedResponse): Report | undefined {
  const { finishReason: reason, parts } = reading;
  if (reason === undefined) {
    if (!reading.ended || frameCount < 2) return undefined;
    return {
      severity: "warning",
      message: `The stream closes with no finish reason, which some clients treat as a failure. ${ADVICE}`,
    };
  }
  if (SAYS_CALLS.test(reason) && !parts.some(({ kind }) => kind === "call" || kind === "other")) {
    return {
      message: `The finish reason is ${asCode(reason)}, but there is no call. The server's tool parser or a proxy dropped it. Retry, and look at the server's log.`,
    };
  }
  const isNormal = wire === "gemini" || (wire === "openai-chat" && isForced);
  if (isNormal || !SAYS_NONE.test(reason) || openedCalls(reading).length === 0) return undefined;
  const unlessForced =
    wire === "openai-chat" && isForced === undefined ? " This is normal only if `tool_choice` forced the call." : "";
  return {
    severity: "warning",
    message: `The finish reason is ${asCode(reason)} although there is a call, so a loop that goes by it never runs the tool. ${ADVICE}${unlessForced}`,
  };
}

export const finishReason: ResponseRule = {
  id: "stream/finish-reason",
  severity: "error",
  explanation:
    "Many loops run tools only when the finish reason says so, and some servers get it wrong. Decide by whether there are calls. Gemini's `STOP` with calls is normal, as is OpenAI's `stop` when the tool choice forced one.",
  appliesTo: "Chat Completions, Responses and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [SOUND, geminiStream("STOP", GEMINI_CALL), responsesStream(itemAdded(0, "a"))],
    failing: [
      chatFrames(CALL, chunk({}, "stop"), DONE),
      chatFrames(CALL, DONE),
      chatCalls(chunk({ content: "" })),
      anthropicStream("end_turn", blockStart(0, "a")),
      wholeBody("anthropic", { content: [], stop_reason: "tool_use" }),
    ],
  },
  find(response) {
    const contradiction = contradictionIn(response);
    return contradiction ? [{ frame: finishFrame(response), ...contradiction }] : [];
  },
};
