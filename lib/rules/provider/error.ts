import { quoted } from "../sentences";
import { anthropicEvents, blockStart, chatFrames, inputDelta, SOUND, wholeBody } from "../stream/examples";
import { type CheckedResponse, callInProgress, type ResponseRule, theCall } from "../stream/subject";
import { quote } from "./quote";

const OVERLOADED = { type: "error", error: { type: "overloaded_error", message: "Overloaded" } };

export const providerError: ResponseRule = {
  id: "provider/error",
  severity: "error",
  explanation:
    "The provider refused the request or failed while answering, and these are its own words. An error can also come inside a stream that began with status 200, where code that checks only the status misses it. Do not run a call that it cut off.",
  examples: {
    passing: [SOUND],
    failing: [
      wholeBody("openai-chat", { error: { message: "Invalid value", param: "tool_choice" } }),
      anthropicEvents(blockStart(0, "a"), inputDelta(0, '{"query":"ca'), OVERLOADED),
      { ...chatFrames("<html>Bad Gateway</html>"), status: 502 },
    ],
  },
  find(response) {
    const { reading, status = 200 } = response;
    const { error, oddities } = reading;
    if (!error && status < 400) return [];
    const code = error?.code ? ` (${quoted(error.code)})` : "";
    const words = error
      ? [error.message, error.detail]
      : [(oddities?.["not-json"] ?? oddities?.["broken-json"])?.detail];
    const quotes = words.flatMap((text) => (text ? [quote(text)] : [])).join(" ");
    const said = quotes ? `: ${quotes}` : ", and gave no reason.";
    const call = callInProgress(response);
    const cut = call ? ` That cut off ${theCall(call.name)}, so do not run it.` : "";
    return [{ frame: error?.frame ?? 0, message: `${whatHappened(response)}${code}${said}${cut}` }];
  },
};

function whatHappened({ reading, status = 200 }: CheckedResponse): string {
  if (status >= 400) return `The provider answered ${status}`;
  return reading.error?.frame ? "The provider reported an error in mid-stream" : "The provider reported an error";
}
