import { setTo } from "../../edits";
import type { Report } from "../../rule";
import { onlyAt } from "./destination";
import { chat, sentWith } from "./examples";
import { oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import type { HistoryRule, HistorySubject } from "./subject";

const V4 = { model: "deepseek-v4-pro" };
const bare = chat.request(chat.calls("a"), chat.result("a"));

export const missingReasoningContent: HistoryRule = {
  id: "history/missing-reasoning-content",
  severity: "warning",
  explanation:
    "In thinking mode, DeepSeek wants `reasoning_content` back on each message that made calls. Clients written for OpenAI drop the field. Keep it, or turn thinking off.",
  appliesTo: "DeepSeek in thinking mode, in Chat",
  source: SECOND_HAND,
  examples: {
    passing: [
      sentWith(
        V4,
        chat.request({ ...chat.calls("a"), reasoning_content: "Look it up." }, chat.result("a")),
        "deepseek",
      ),
      sentWith({ ...V4, thinking: { type: "disabled" } }, bare, "deepseek"),
      sentWith({ model: "deepseek-chat" }, bare, "deepseek"),
      sentWith(V4, bare, "vllm"),
    ],
    failing: [
      sentWith(V4, bare, "deepseek"),
      sentWith({ model: "deepseek-chat", thinking: { type: "enabled" } }, bare),
    ],
  },
  find: (subject) =>
    subject.wire === "openai-chat" && thinks(subject)
      ? onlyAt("deepseek", subject, () => oncePerCause(lacking(subject)))
      : [],
};

function thinks({ transcript: { body }, target: { model = "" } }: HistorySubject): boolean {
  const stated = (body.at("thinking", "type") ?? body.at("extra_body", "thinking", "type"))?.string;
  if (stated) return stated !== "disabled";
  return body.at("reasoning_effort")?.string !== "none" && !/-chat|-v3/i.test(model);
}

function lacking({ turns, target }: HistorySubject): Report[] {
  const doubt = target.model ? "" : " The model is not known, and only thinking mode needs it.";
  return turns.flatMap(({ calls: [call] }) => {
    if (!call || call.entry.source.at("reasoning_content")?.type === "string") return [];
    const { path, parts } = call.entry;
    const reasoning = parts.find((part) => part.kind === "reasoning");
    // Gateways take it under their own names.
    if (reasoning && target.provider !== "deepseek") return [];
    return [
      {
        path,
        message: `This message made calls but has no \`reasoning_content\`, which DeepSeek requires in thinking mode. Send it back as it came.${doubt}`,
        fix: {
          title: "Add `reasoning_content`",
          edits: [setTo([...path, "reasoning_content"], reasoning?.text ?? "")],
        },
      },
    ];
  });
}
