import { stringIn } from "@/lib/wire/transcript/message";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import { onlyAt } from "./destination";
import { ask, responses, sentWith } from "./examples";
import { oncePerCause } from "./reports";
import { PARTLY_RECORDED } from "./sources";
import type { Entry, HistoryRule, HistorySubject } from "./subject";

const answer = { role: "assistant", content: "Mild." };
const encrypted = { ...responses.reasoning, encrypted_content: "c2ln" };

export const danglingReasoning: HistoryRule = {
  id: "history/dangling-reasoning",
  severity: "error",
  explanation:
    "A stored reasoning item must be followed by the item that it led to, with that item's id. Editing, filtering or rebuilding the history parts them, so keep or drop the two together. With `store: false`, the item needs its `encrypted_content` instead.",
  appliesTo: "OpenAI Responses",
  source: PARTLY_RECORDED,
  examples: {
    passing: [
      responses.request(responses.reasoning, { ...responses.reasoning, id: "rs_2" }, { ...answer, id: "msg_1" }, ask),
      sentWith({ store: false }, responses.request(encrypted, answer, ask)),
    ],
    failing: [
      responses.request(responses.reasoning, ask),
      responses.request(encrypted, answer, ask),
      responses.request(responses.reasoning, responses.call("a"), responses.result("a")),
      sentWith({ store: false }, responses.request(responses.reasoning, answer, ask)),
    ],
  },
  find: (subject) =>
    subject.wire === "openai-responses" ? onlyAt("openai", subject, () => oncePerCause(dangling(subject))) : [],
};

function dangling({ turns, entries, transcript, mayEndOnCalls }: HistorySubject): Report[] {
  const isStored = transcript.body.at("store")?.text !== "false";
  return turns.flatMap((turn) => {
    const reports: Report[] = [];
    let follower: Entry | undefined;
    for (const entry of turn.entries.toReversed()) {
      const [part] = entry.parts;
      const id = stringIn(entry, "id") ?? "";
      if (part?.kind !== "reasoning") follower = entry;
      if (part?.kind !== "reasoning" || !id.startsWith("rs_") || turn.isOpaque) continue;
      const fault = isStored ? partedFrom(follower) : unstored(part.signed);
      if (!fault || (mayEndOnCalls && entry === entries.at(-1))) continue;
      const fix = { title: "Drop the reasoning item", edits: [{ op: "remove" as const, path: entry.path }] };
      reports.push({ ...fault, path: entry.path, message: `The reasoning item ${quoted(id)} ${fault.message}`, fix });
    }
    return reports.reverse();
  });
}

function partedFrom(follower: Entry | undefined): Report | undefined {
  if (!follower)
    return { message: "is not followed by the message or call that it led to. Send both back, or neither." };
  if (stringIn(follower, "id")) return undefined;
  return {
    // The refusal is recorded for a message, and only reported for a call.
    severity: follower.parts[0]?.kind === "call" ? "warning" : undefined,
    message:
      "is followed by an item without its `id`, so OpenAI misses the item that it led to. Restore that id, or drop the reasoning.",
  };
}

function unstored(isEncrypted: boolean): Report | undefined {
  if (isEncrypted) return undefined;
  return {
    severity: "warning",
    message:
      "has no `encrypted_content`, and with `store: false` OpenAI cannot look it up. Send it back whole, or drop it.",
  };
}
