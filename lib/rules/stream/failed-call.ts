import { asArray, asObject, asString, tryParse } from "@/lib/json/value";
import { asCode } from "@/lib/schema/wording";
import { quote } from "../provider/quote";
import { anthropicStream, blockStart, GEMINI_CALL, geminiStream, wholeBody } from "./examples";
import { OFFICIAL_CLIENTS } from "./sources";
import { finishFrame, type ResponseRule } from "./subject";

const MEANINGS = new Map(
  Object.entries({
    MALFORMED_FUNCTION_CALL:
      "the model wrote a call that could not be parsed. Retry, simplify the schema, or use the mode `VALIDATED`.",
    MALFORMED_RESPONSE: "the model wrote a response that could not be parsed. Retry.",
    UNEXPECTED_TOOL_CALL:
      "the model called a tool that the request does not enable. Declare it, or keep it out of the prompt.",
    TOO_MANY_TOOL_CALLS: "the model made too many calls in a row and was stopped. Ask for less in one turn.",
    MISSING_THOUGHT_SIGNATURE: "a call in the history lacks its `thoughtSignature`. Send each part back as it came.",
    SCHEMA_ENFORCEMENT_FAILED: "strict output missed its schema. Do not run the calls. Retry, or simplify the schema.",
  }),
);

export const failedCall: ResponseRule = {
  id: "stream/failed-call",
  severity: "error",
  explanation:
    "The status is 200, but the finish reason says that the provider could not make or accept the model's call. Code that looks only for calls and text sees an empty or ordinary turn. Check the finish reason first.",
  appliesTo: "Gemini and Anthropic",
  source: OFFICIAL_CLIENTS,
  examples: {
    passing: [geminiStream("STOP", GEMINI_CALL)],
    failing: [
      geminiStream("MALFORMED_FUNCTION_CALL"),
      wholeBody("gemini", {
        candidates: [{ finishReason: "UNEXPECTED_TOOL_CALL", finishMessage: "Unexpected tool call" }],
      }),
      anthropicStream("schema_enforcement_failed", blockStart(0, "a")),
    ],
  },
  find(response) {
    const { finishReason = "", assembled } = response.reading;
    const meaning = MEANINGS.get(finishReason.toUpperCase().split(": ").at(-1) ?? "");
    if (!meaning) return [];
    const [candidate] = asArray(asObject(tryParse(assembled)).candidates);
    const words = asString(asObject(candidate).finishMessage);
    const said = words ? ` The provider says: ${quote(words)}` : "";
    return [
      { frame: finishFrame(response), message: `The finish reason is ${asCode(finishReason)}: ${meaning}${said}` },
    ];
  },
};
