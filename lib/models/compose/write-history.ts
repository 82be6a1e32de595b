import { writeJson } from "@/lib/json/write";
import type { WireId } from "@/lib/session/types";
import type { NoteChange } from "@/lib/wire/request-writer";
import { WRITERS } from "@/lib/wire/writers";
import type { SentEntry } from "./history";

/** Some items of a request's history, as JSON text, and the turns that they tell of. */
export interface WrittenEntry {
  items: string[];
  turns: number[];
}

export function writeHistory(wire: WireId, history: SentEntry[], note: NoteChange = () => undefined): WrittenEntry[] {
  return history.map(({ turns, ...entry }) => ({
    turns,
    items: entry.kind === "imported" ? entry.items : WRITERS[wire].writeEntry(entry, note).map(writeJson),
  }));
}

/** For each item in order, the turn that it stands for. */
export function ownersOf(entries: WrittenEntry[]): number[] {
  return entries.flatMap(({ items, turns }) => items.map((_, position) => turns[position] ?? turns[0] ?? 0));
}
