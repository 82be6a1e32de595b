import type { JsonEdit } from "@/lib/json/edit-types";
import { stringIn } from "@/lib/wire/transcript/message";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import { onlyAt } from "./destination";
import { anthropic, responses, sentWith } from "./examples";
import { currentTurns } from "./ledger";
import { oncePerCause } from "./reports";
import { SECOND_HAND } from "./sources";
import type { Entry, HistoryRule, HistorySubject } from "./subject";

const REASONING_MODEL = /^(?:openai\/)?(?:o\d|codex|gpt-[5-9])(?!.*-chat)/i;

const stored = [responses.call("call_1", "fc_1"), responses.result("call_1")];

export const missingReasoning: HistoryRule = {
  id: "history/missing-reasoning",
  severity: "warning",
  explanation:
    "An item that goes back with its stored `fc_` or `msg_` id needs the reasoning item that came before it, so send every output item back, or leave the ids out. With thinking enabled, Anthropic likewise wants the thinking block that opened the current turn.",
  appliesTo: "OpenAI's reasoning models in Responses; Anthropic",
  source: SECOND_HAND,
  examples: {
    passing: [
      responses.request(responses.reasoning, ...stored, responses.call("call_2", "fc_2"), responses.result("call_2")),
      responses.request({ type: "item_reference", id: "rs_1" }, ...stored),
      sentWith({ model: "gpt-4.1" }, responses.request(...stored)),
      sentWith({ reasoning: { effort: "none" } }, responses.request(...stored)),
      sentWith({ store: false }, responses.request(...stored)),
    ],
    failing: [
      responses.request(...stored),
      responses.request(
        responses.call("a", "fc_1"),
        responses.call("b", "fc_2"),
        responses.result("a"),
        responses.result("b"),
      ),
      sentWith({ thinking: { type: "enabled", budget_tokens: 1024 } }, anthropic.request(...anthropic.step("a"))),
    ],
  },
  find(subject) {
    if (subject.wire === "anthropic") return onlyAt("anthropic", subject, () => missingThinking(subject));
    return subject.wire === "openai-responses"
      ? onlyAt("openai", subject, () => oncePerCause(missingItems(subject)))
      : [];
  },
};

const holdsReasoning = (entry: Entry): boolean =>
  entry.parts.some(({ kind }) => kind === "reasoning") || /^rs_/.test(stringIn(entry, "id") ?? "");

function missingItems({ turns, entries, target: { model }, transcript: { body } }: HistorySubject): Report[] {
  const effort = body.at("reasoning", "effort")?.string;
  if (effort === "none" || body.at("store")?.text === "false" || (model && !REASONING_MODEL.test(model))) return [];
  const keepsReasoning = entries.some(holdsReasoning);
  const doubt = model ? "" : " The model is not known, and only reasoning models need it.";
  return turns.flatMap((turn) => {
    // A model often goes on from a result without reasoning again.
    const mayHaveNone = keepsReasoning && entries[turn.entries[0].position - 1]?.role === "tool";
    if (mayHaveNone || turn.isOpaque || turn.entries.some(holdsReasoning)) return [];
    const items = turn.entries.filter((entry) => /^(?:fc|msg)_/.test(stringIn(entry, "id") ?? ""));
    const [first] = items;
    if (!first) return [];
    const edits = items.map(({ path }): JsonEdit => ({ op: "remove", path: [...path, "id"] }));
    const fault = `This item has its stored id, ${quoted(stringIn(first, "id") ?? "")}, but no reasoning item comes before it.`;
    const message = `${fault} If its response had one, OpenAI refuses this: send the \`rs_\` item back too, or leave the id out.${doubt}`;
    return [{ path: first.path, message, fix: { title: "Leave out the stored id", edits } }];
  });
}

function missingThinking(subject: HistorySubject): Report[] {
  const [turn] = currentTurns(subject);
  if (subject.transcript.body.at("thinking", "type")?.string !== "enabled" || !turn?.calls.length) return [];
  if (turn.isOpaque || turn.entries.some(holdsReasoning)) return [];
  const message =
    "Thinking is enabled, but this turn does not open with its thinking block. Send the block back with its signature, or turn thinking off until the user speaks again.";
  return [{ path: turn.entries[0].path, message }];
}
