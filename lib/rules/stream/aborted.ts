import { asCode } from "@/lib/schema/wording";
import { anthropicStream, CUT_CALL, chatFrames, chunk, DONE, geminiStream } from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { callInProgress, finishFrame, type ResponseRule, theCall } from "./subject";

const FAILURES =
  /^(error|failed|cancelled|abort|incomplete|insufficient_system_resource|reasoning_deadline_exceeded)$/i;
const FILTERS = /^(content_filter|refusal|safety|recitation|blocklist|prohibited_content|spii)$/i;

export const aborted: ResponseRule = {
  id: "stream/aborted",
  severity: "error",
  explanation:
    "The provider ended the response before the model did, through a filter or a fault of its own. It is an error when that cuts a call or the server failed. Do not run a call that was cut.",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [anthropicStream("pause_turn")],
    failing: [
      chatFrames(CUT_CALL, chunk({}, "content_filter"), DONE),
      chatFrames(chunk({ content: "Cats" }, "error"), DONE),
      anthropicStream("refusal"),
      geminiStream("SAFETY"),
    ],
  },
  find(response) {
    const { finishReason = "" } = response.reading;
    const hasFailed = FAILURES.test(finishReason);
    if (!hasFailed && !FILTERS.test(finishReason)) return [];
    const call = callInProgress(response);
    const cause = hasFailed ? "The provider gave up on the response" : "A content filter ended the response";
    const cut = call ? `, which cut off ${theCall(call.name)}` : "";
    const advice = hasFailed ? "Retry." : "Reword the prompt, or look at what the tools returned.";
    const message = `${cause} (finish reason ${asCode(finishReason)})${cut}. ${advice}`;
    return [{ frame: finishFrame(response), severity: hasFailed || call ? "error" : "warning", message }];
  },
};
