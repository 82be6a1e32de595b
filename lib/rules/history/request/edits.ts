import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath } from "@/lib/json/source";
import type { WireId } from "@/lib/session/types";
import type { HistoryEntry } from "@/lib/wire/request-writer";
import { field, type Located, type MessagePart } from "@/lib/wire/transcript/message";
import { WRITERS } from "@/lib/wire/writers";
import type { CallRecord, Entry, ResultRecord } from "./subject";

const ID_FIELDS: Record<WireId, Record<"call" | "result", string>> = {
  "openai-chat": { call: "id", result: "tool_call_id" },
  "openai-responses": { call: "call_id", result: "call_id" },
  anthropic: { call: "id", result: "tool_use_id" },
  gemini: { call: "id", result: "id" },
};

/** The messages that this format has for it. The fix's preview shows whatever had to change. */
export const writeMessages = (wire: WireId, entry: HistoryEntry): unknown[] =>
  WRITERS[wire].writeEntry(entry, () => {});

/** The object that holds a call's or a result's own fields. Gemini nests it in the part. */
export function holderOf(part: MessagePart, wire: WireId): Located {
  if (wire !== "gemini") return part;
  return field(part, "functionCall", "function_call", "functionResponse", "function_response") ?? part;
}

export function idPath({ part, entry }: CallRecord | ResultRecord, wire: WireId): JsonPath {
  const written = entry.foreignWire ?? wire;
  return [...holderOf(part, written).path, ID_FIELDS[written][part.kind]];
}

/** Removes these parts, and any message that they would leave empty. */
export function removalOf(places: { part: MessagePart; entry: Entry }[]): JsonEdit[] {
  const counts = new Map<Entry, number>();
  for (const { entry } of places) counts.set(entry, (counts.get(entry) ?? 0) + 1);
  const emptied = new Set([...counts.keys()].filter((entry) => counts.get(entry) === entry.parts.length));
  const parts = places.filter(({ entry }) => !emptied.has(entry)).map(({ part }) => part);
  return [...emptied, ...parts].map(({ path }) => ({ op: "remove", path }));
}
