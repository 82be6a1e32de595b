import { field } from "@/lib/wire/transcript/message";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { ask, chat, sentWith } from "./examples";
import { oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import type { Entry, HistoryRule } from "./subject";

const answered = (calls: unknown): ReturnType<typeof chat.request> =>
  chat.request({ role: "assistant", content: "Mild.", tool_calls: calls }, ask);

export const emptyCalls: HistoryRule = {
  id: "history/empty-calls",
  severity: "warning",
  explanation:
    "Some servers and frameworks write `tool_calls: []` on a message without calls, which is refused in a request. Leave the field out when the list is empty.",
  appliesTo: "OpenAI and DeepSeek, in Chat",
  source: SECOND_HAND,
  examples: {
    passing: [answered(null), sentWith({ model: "qwen3" }, answered([]), "vllm")],
    failing: [answered([]), chat.request({ role: "assistant", content: null, tool_calls: [] }, ask)],
  },
  find(subject) {
    if (subject.wire !== "openai-chat") return [];
    const reports = (): Report[] => oncePerCause(subject.entries.flatMap(reportsOn));
    return [...onlyAt("openai", subject, reports), ...onlyAt("deepseek", subject, reports)];
  },
};

function reportsOn(entry: Entry): Report[] {
  const list = field(entry, "tool_calls");
  if (list?.source.type !== "array" || list.source.at(0)) return [];
  // A message needs either content or calls.
  const { path } = entry.parts.length > 0 ? list : entry;
  const message = "`tool_calls` is an empty list, where at least one call is required. Leave the field out.";
  return [{ path: list.path, message, fix: { title: "Leave out the empty list", edits: [{ op: "remove", path }] } }];
}
