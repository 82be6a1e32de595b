import { asCode } from "@/lib/schema/wording";
import {
  anthropicStream,
  blockStart,
  CUT_CALL,
  chatFrames,
  chunk,
  DONE,
  geminiStream,
  inputDelta,
  SOUND,
  wholeBody,
} from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { callInProgress, finishFrame, type ResponseRule, theCall } from "./subject";

const RAISE = "Raise the limit, or ask for less.";
const SHORTEN = "The context window is full, so shorten the history.";
const ADVICE = new Map([
  ["length", RAISE],
  ["max_tokens", RAISE],
  ["max_output_tokens", RAISE],
  ["model_length", SHORTEN],
  ["model_context_window_exceeded", SHORTEN],
]);

export const tokenLimit: ResponseRule = {
  id: "stream/token-limit",
  severity: "error",
  explanation:
    "The model ran out of tokens, and reasoning counts towards the limit too. Raise it, or ask for less in one call. Do not repair and run a call that was cut, since its last value may be incomplete.",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [SOUND],
    failing: [
      chatFrames(CUT_CALL, chunk({}, "length"), DONE),
      anthropicStream("max_tokens", blockStart(0, "a"), inputDelta(0, '{"query":"ca')),
      wholeBody("openai-responses", { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } }),
      geminiStream("MAX_TOKENS", { text: "Cats are" }),
    ],
  },
  find(response) {
    const reason = response.reading.finishReason ?? "";
    const advice = ADVICE.get(reason.toLowerCase());
    if (!advice) return [];
    const call = callInProgress(response);
    const cut = call
      ? `the arguments of ${theCall(call.name)} are truncated, so do not run it`
      : "the response is truncated";
    const message = `The token limit cut the model off (finish reason ${asCode(reason)}): ${cut}. ${advice}`;
    return [{ frame: finishFrame(response), severity: call ? "error" : "warning", message }];
  },
};
