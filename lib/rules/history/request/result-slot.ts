import type { JsonEdit } from "@/lib/json/edit-types";
import type { WireId } from "@/lib/session/types";
import { HISTORY_FIELDS } from "@/lib/wire/formats";
import type { MessagePart } from "@/lib/wire/transcript/message";
import { insertAt } from "../../edits";
import { holdsResults } from "./entries";
import type { CallRecord, Entry, HistorySubject, Turn } from "./subject";

/** The formats in which a turn's results are parts of one message, and the field that lists them. */
export const PARTS_FIELDS: Partial<Record<WireId, string>> = { anthropic: "content", gemini: "parts" };

/** Where a turn's results belong. */
interface Slot {
  /** The results that are there, in order. */
  filled: MessagePart[];
  /** The message that holds them, in a format that has one for all. */
  holder?: Entry;
  /** The position after them, where a new message goes. */
  next: number;
}

export function slotOf({ end }: Turn, { entries, wire }: HistorySubject): Slot {
  if (!PARTS_FIELDS[wire]) {
    const filled: MessagePart[] = [];
    for (let entry = entries[end + 1]; entry?.role === "tool"; entry = entries[entry.position + 1])
      filled.push(...entry.parts);
    return { filled, next: end + 1 + filled.length };
  }
  const holder = entries[end + 1];
  if (!holder || holder.role === "assistant" || !holdsResults(holder)) return { filled: [], next: end + 1 };
  const firstOther = wire === "anthropic" ? holder.parts.findIndex(({ kind }) => kind !== "result") : -1;
  const leading = firstOther === -1 ? holder.parts : holder.parts.slice(0, firstOther);
  return { filled: leading.filter(({ kind }) => kind === "result"), holder, next: end + 2 };
}

/** Puts results for these calls, which are in their order, where they belong. A result is a message or a part, by format. */
export function fillSlot(turn: Turn, added: Map<CallRecord, unknown>, subject: HistorySubject): JsonEdit[] {
  const { wire } = subject;
  const { filled, holder, next } = slotOf(turn, subject);
  const partsField = PARTS_FIELDS[wire];
  const nextMessage = [HISTORY_FIELDS[wire], next];
  if (!partsField) return [...added.values()].map((result) => insertAt(nextMessage, result));
  if (!holder) return [insertAt(nextMessage, { role: "user", [partsField]: [...added.values()] })];

  // Without ids, Gemini pairs by order, so each goes before the results of later calls.
  const edits: JsonEdit[] = [];
  const afterLast = Number(filled.at(-1)?.path.at(-1) ?? -1) + 1;
  let passed = 0;
  for (const call of turn.calls) {
    if (!added.has(call)) passed++;
    else edits.push(insertAt([...holder.path, partsField, filled[passed]?.path.at(-1) ?? afterLast], added.get(call)));
  }
  return edits;
}
