import { withProgress } from "@/lib/loop/call-model";
import type { Session, StoredResponse, Turn } from "@/lib/session/types";
import type { OpenSession } from "../session-store";
import { database, itemRange, LISTS, pieceRange, type SessionRecord } from "./database";

export interface LoadedRecord extends Pick<SessionRecord, "id" | "revision" | "unconfirmedUrl"> {
  /** Not yet admitted. */
  document: unknown;
}

/** What a tab last read or wrote. */
export interface SavedState {
  revision: number;
  session: Session;
}

export function summaryOf({ turns }: Session): Pick<SessionRecord, "turnCount" | "opening"> {
  return { turnCount: turns.length, opening: turns[0]?.kind === "user" ? turns[0].text.slice(0, 80) : "" };
}

export async function listRecords(): Promise<SessionRecord[]> {
  const records = await (await database()).getAll("sessions");
  return records.sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function loadRecord(id: string): Promise<LoadedRecord | undefined> {
  const transaction = (await database()).transaction(["sessions", "items", "pieces"]);
  const [record, tools, texts, storedTurns] = await Promise.all([
    transaction.objectStore("sessions").get(id),
    ...LISTS.map((list) => transaction.objectStore("items").getAll(itemRange(id, list))),
  ]);
  if (!record) return undefined;
  const turns = await Promise.all(
    (storedTurns as Turn[]).map(async (turn) => {
      if (turn?.kind !== "model" || turn.exchange?.ending?.kind !== "interrupted" || turn.exchange.response)
        return turn;
      const pieces = await transaction.objectStore("pieces").getAll(pieceRange(turn));
      const response = pieces.reduce<StoredResponse | undefined>(withProgress, undefined);
      return response
        ? { ...turn, exchange: { ...turn.exchange, response, durationMs: response.frameTimes.at(-1) ?? 0 } }
        : turn;
    }),
  );
  const { revision, unconfirmedUrl, fields } = record;
  return { id, revision, unconfirmedUrl, document: { ...fields, tools, texts, turns } };
}

/** Writes what has changed since `saved`, all or nothing. It writes nothing if another tab has saved since. */
export async function saveRecord(open: OpenSession, saved: SavedState | undefined): Promise<SavedState | "overtaken"> {
  const { id, session, unconfirmedUrl } = open;
  const transaction = (await database()).transaction(["sessions", "items", "pieces"], "readwrite");
  const write = async (): Promise<SavedState | "overtaken"> => {
    const stored = await transaction.objectStore("sessions").get(id);
    if (stored && stored.revision !== saved?.revision) return "overtaken";
    // Without a record, it is new or was deleted in another tab, and all of it has to be written.
    const before = stored && saved?.session;
    const items = transaction.objectStore("items");
    const writes: Promise<unknown>[] = [];
    for (const list of LISTS) {
      if (session[list] === before?.[list]) continue;
      session[list].forEach((item, position) => {
        if (item !== before?.[list][position]) writes.push(items.put(item, [id, list, position]));
      });
      writes.push(items.delete(itemRange(id, list, session[list].length)));
    }
    for (const turn of session.turns.slice(Math.max(0, (before?.turns.length ?? 0) - 1))) {
      const hasJustEnded =
        turn.kind === "model" && turn.exchange.ending.kind !== "interrupted" && turn !== before?.turns[turn.id];
      if (hasJustEnded) writes.push(transaction.objectStore("pieces").delete(pieceRange(turn)));
    }
    const { tools, texts, turns, ...fields } = session;
    const revision = (stored?.revision ?? 0) + 1;
    const record = { id, revision, updatedAt: Date.now(), ...summaryOf(session), unconfirmedUrl, fields };
    await Promise.all([...writes, transaction.objectStore("sessions").put(record)]);
    return { revision, session };
  };
  const [outcome] = await Promise.all([write(), transaction.done]);
  return outcome;
}

export async function renameRecord(id: string, title: string): Promise<void> {
  const { store, done } = (await database()).transaction("sessions", "readwrite");
  const record = await store.get(id);
  const renamed = record && { ...record, revision: record.revision + 1, fields: { ...record.fields, title } };
  await Promise.all([renamed && store.put(renamed), done]);
}

export async function deleteRecord(id: string): Promise<void> {
  const transaction = (await database()).transaction(["sessions", "items", "pieces"], "readwrite");
  const pieces = transaction.objectStore("pieces");
  const pieceKeys = await pieces.index("sessionId").getAllKeys(id);
  await Promise.all([
    transaction.objectStore("sessions").delete(id),
    ...LISTS.map((list) => transaction.objectStore("items").delete(itemRange(id, list))),
    ...pieceKeys.map((key) => pieces.delete(key)),
    transaction.done,
  ]);
}
