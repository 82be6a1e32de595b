import { stringIn } from "@/lib/wire/transcript/message";
import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import { holderOf, idPath } from "./edits";
import { anthropic, chat, gemini, responses } from "./examples";
import { callName, oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import { labelOf } from "./strays";
import type { CallRecord, HistoryRule, HistorySubject, ResultRecord } from "./subject";

export const mismatchedId: HistoryRule = {
  id: "history/mismatched-id",
  severity: "error",
  explanation:
    "A call has no result while a result beside it has no call, so the id was changed on one side: shortened, cleaned, made anew, or taken from Responses' `id` in place of `call_id`. Copy the call's id unchanged. Where Gemini has no ids, the name has to match.",
  source: SECOND_HAND,
  examples: {
    passing: [responses.request(responses.reasoning, responses.call("call_1", "fc_1"), responses.result("call_1"))],
    failing: [
      responses.request(responses.reasoning, responses.call("call_1", "fc_1"), responses.result("fc_1")),
      chat.request(chat.calls("call_Xq3vT8", "call_Lm9wZ2"), chat.result("call_Lm9w"), chat.result("callXq3vT8")),
      chat.request(chat.calls("a", "b"), chat.result("a"), chat.result("a", "Cold.")),
      anthropic.request(anthropic.model(anthropic.call("toolu_1")), anthropic.user(anthropic.result("other"))),
      gemini.request(gemini.model(gemini.call("get_weather")), gemini.user(gemini.result("getWeather"))),
    ],
  },
  find: (subject) =>
    oncePerCause(
      subject.results.flatMap((result) =>
        result.standing === "mislabelled" && result.call ? [report(result, result.call, subject)] : [],
      ),
    ),
};

function report(result: ResultRecord, call: CallRecord, { wire }: HistorySubject): Report {
  const written = labelOf(result);
  const isItemId = stringIn(call.part, "id") === written && call.part.id !== written;
  const fault = isItemId
    ? `The result names ${quoted(written)}, which is the call's \`id\` and not its \`call_id\`.`
    : `The result for ${quoted(written)} matches no waiting call.`;
  const byId = result.part.id && call.part.id;
  const label = byId ? "id" : "name";
  const meant = call.part[label];
  const path = byId ? idPath(result, wire) : [...holderOf(result.part, wire).path, "name"];
  return {
    path,
    message: `${fault} The nearest call is to ${callName(call)}, which has no result. Give the result that ${label}.`,
    fix: meant ? { title: `Use the call's ${label}`, edits: [setTo(path, meant)] } : undefined,
  };
}
