import { RawJson } from "@/lib/json/write";
import { insertAt } from "../../edits";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { responses, sentWith } from "./examples";
import { oncePerCause } from "./reports";
import { RECORDED_REFUSAL } from "./sources";
import type { HistoryRule, Turn } from "./subject";

const interrupted = responses.request(
  responses.call("a"),
  { role: "assistant", content: "And the wind." },
  responses.call("b"),
  responses.result("a"),
  responses.result("b"),
);

export const interruptedCalls: HistoryRule = {
  id: "history/interrupted-calls",
  severity: "error",
  explanation:
    "DeepSeek takes a message as the end of the calls before it, and then finds them without output. Put the model's messages ahead of its calls.",
  appliesTo: "DeepSeek's Responses endpoint",
  source: RECORDED_REFUSAL,
  examples: { passing: [interrupted], failing: [sentWith({ model: "deepseek-v4-flash" }, interrupted, "deepseek")] },
  find: (subject) =>
    subject.wire === "openai-responses"
      ? onlyAt("deepseek", subject, () => oncePerCause(subject.turns.flatMap(reportsOn)))
      : [],
};

function reportsOn({ entries, calls }: Turn): Report[] {
  const [first, last] = [calls[0]?.entry, calls.at(-1)?.entry];
  if (!first || !last) return [];
  return entries
    .filter(({ position, source }) => position > first.position && position < last.position && source.at("role"))
    .map(({ path, source }) => ({
      path,
      message:
        "This message stands between calls, so DeepSeek finds no result for those before it. Move it ahead of the calls.",
      fix: {
        title: "Move the message ahead of the calls",
        edits: [insertAt(first.path, new RawJson(source.compact)), { op: "remove", path }],
      },
    }));
}
