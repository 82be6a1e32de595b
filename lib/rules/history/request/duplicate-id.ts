import type { Report } from "../../rule";
import { nameOf, quoted } from "../../sentences";
import { goesTo } from "./destination";
import { idPath } from "./edits";
import { anthropic, chat, responses } from "./examples";
import { idRewriter, isShortened } from "./ids";
import { oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import type { CallRecord, HistoryRule } from "./subject";

export const duplicateId: HistoryRule = {
  id: "history/duplicate-id",
  severity: "error",
  explanation:
    "Some servers number calls from zero in every response, or give parallel calls one id. Within a turn, results then cannot be told apart. Across turns, Anthropic refuses the request, and elsewhere it is a warning because clients confuse the calls.",
  source: SECOND_HAND,
  examples: {
    passing: [chat.request(chat.calls("a", "b"), chat.result("a"), chat.result("b"))],
    failing: [
      chat.request(chat.calls("call_0", "call_0"), chat.result("call_0"), chat.result("call_0", "Cold.")),
      responses.request(responses.call("a"), responses.result("a"), responses.call("a"), responses.result("a")),
      anthropic.request(...anthropic.step("a"), ...anthropic.step("a"), ...anthropic.step("a")),
    ],
  },
  find(subject) {
    const { calls, wire, isTranslated } = subject;
    const toAnthropic = goesTo("anthropic", subject);
    const rewrite = idRewriter(subject);
    const latest = new Map<string, CallRecord>();
    const reports: Report[] = [];
    for (const call of calls) {
      const { id } = call.part;
      if (!id || isShortened(id)) continue;
      const earlier = latest.get(id);
      latest.set(id, call);
      const isInOneTurn = earlier?.turn === call.turn;
      if (!earlier || (isTranslated && !isInOneTurn && toAnthropic === "no")) continue;
      const isRefused = isInOneTurn || toAnthropic === "yes";
      const other = isTranslated ? "an earlier call" : nameOf(earlier.part.path);
      const consequence = isRefused ? "" : " Anthropic refuses that, and clients confuse the calls.";
      reports.push({
        path: idPath(call, wire),
        severity: isRefused ? "error" : "warning",
        message: `The id ${quoted(id)} is a duplicate: ${other} has it too.${consequence} Give each call a unique id, on both sides.`,
        fix: { title: "Rewrite the id on both sides", edits: rewrite(call) },
      });
    }
    return oncePerCause(reports);
  },
};
