import { shortList } from "@/lib/schema/describe";
import { quoted } from "../../sentences";
import { removalOf } from "./edits";
import { anthropic, chat, gemini, responses, sentWith } from "./examples";
import { SECOND_HAND } from "./sources";
import { labelOf } from "./strays";
import type { HistoryRule, ResultRecord } from "./subject";

export const orphanResult: HistoryRule = {
  id: "history/orphan-result",
  severity: "error",
  explanation:
    "A result has no call before it, usually because the history was trimmed between the two, or the model's message was stored without its calls. Keep calls and results together, and trim only whole turns.",
  source: SECOND_HAND,
  examples: {
    passing: [
      sentWith({ previous_response_id: "resp_1" }, responses.request(responses.result("a"))),
      sentWith({ conversation: "conv_1" }, responses.request(responses.result("a"))),
      responses.request({ type: "item_reference", id: "fc_1" }, responses.result("a")),
      responses.request({ id: "fc_1" }, responses.result("a")),
    ],
    failing: [
      chat.request(chat.result("call_1")),
      chat.request({ role: "assistant", content: "Let me see.", tool_calls: null }, chat.result("a"), chat.result("b")),
      responses.request(responses.result("a")),
      anthropic.request(anthropic.user(anthropic.result("a"), anthropic.text("Go on."))),
      anthropic.request(
        anthropic.model({ type: "server_tool_use", id: "s", name: "web_search" }),
        anthropic.user(anthropic.result("s")),
      ),
      gemini.request(gemini.user(gemini.result("sun"))),
      gemini.request(gemini.model(gemini.call("sun")), gemini.user(gemini.result("sun"), gemini.result("wind"))),
    ],
  },
  find({ results, entries }) {
    const parts = entries.flatMap((entry) => entry.parts);
    const providerRan = new Set(
      parts.flatMap((part) => (part.kind === "call" && part.providerExecuted ? [part.id] : [])),
    );
    return runsOfOrphans(results).map((run) => {
      const labels = shortList(run.map(labelOf).filter(Boolean).map(quoted), "and");
      const subject = `The ${run.length === 1 ? "result" : "results"}${labels && ` for ${labels}`}`;
      const message = run.every(({ part }) => providerRan.has(part.id))
        ? `${subject} must be left out: the provider ran that call and answered it itself.`
        : `${subject} ${run.length === 1 ? "answers" : "answer"} no call. Restore the model's message that made the call, or drop the result.`;
      return { path: run[0]?.part.path, message, fix: { title: "Drop the result", edits: removalOf(run) } };
    });
  },
};

/** Neighbours have lost the same message. */
function runsOfOrphans(results: ResultRecord[]): ResultRecord[][] {
  const runs: ResultRecord[][] = [];
  for (const result of results.filter(({ standing }) => standing === "orphan")) {
    const run = runs.at(-1);
    const previous = run?.at(-1);
    if (run && previous && result.entry.position - previous.entry.position <= 1) run.push(result);
    else runs.push([result]);
  }
  return runs;
}
