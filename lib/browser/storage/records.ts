import type { IDBPTransaction } from "idb";
import type { Session, Turn } from "@/lib/session/types";
import type { OpenSession } from "../session-store";
import { database, itemRange, LISTS, type ListName, type Schema, type SessionRecord, type StoreName } from "./database";
import { settlePieces, withStoredPieces } from "./pieces";

const WRITES_AT_ONCE = 200;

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

export async function loadRecord(id: string): Promise<LoadedRecord | undefined> {
  const transaction = (await database()).transaction(["sessions", "items", "pieces"]);
  const [record, tools, texts, storedTurns, series, runs] = await Promise.all([
    transaction.objectStore("sessions").get(id),
    ...LISTS.map((list) => transaction.objectStore("items").getAll(itemRange(id, list))),
  ]);
  if (!record) return undefined;
  const turns = await Promise.all(
    (storedTurns as Turn[]).map((turn) =>
      turn?.kind === "model" ? withStoredPieces(transaction.objectStore("pieces"), turn) : turn,
    ),
  );
  const { revision, unconfirmedUrl, fields } = record;
  const repeats = { ...(series?.length && { series }), ...(runs?.length && { runs }) };
  return { id, revision, unconfirmedUrl, document: { ...fields, tools, texts, turns, ...repeats } };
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
    for (const list of LISTS) {
      if (session[list] !== before?.[list]) await writeList(transaction, id, list, session[list], before?.[list]);
    }
    const { tools, texts, turns, series, runs, ...fields } = session;
    const revision = (stored?.revision ?? 0) + 1;
    const record = { id, revision, updatedAt: Date.now(), ...summaryOf(session), unconfirmedUrl, fields };
    await transaction.objectStore("sessions").put(record);
    return { revision, session };
  };
  const [outcome] = await Promise.all([write(), transaction.done]);
  return outcome;
}

type Item = NonNullable<Session[ListName]>[number];

async function writeList(
  transaction: IDBPTransaction<Schema, StoreName[], "readwrite">,
  id: string,
  list: ListName,
  items: Item[] = [],
  before: Item[] = [],
): Promise<void> {
  const store = transaction.objectStore("items");
  const put = async (item: Item, position: number): Promise<unknown> => {
    const isModelTurn = typeof item === "object" && "kind" in item && item.kind === "model";
    const row = isModelTurn ? await settlePieces(transaction.objectStore("pieces"), id, item) : item;
    return store.put(row, [id, list, position]);
  };
  const writes: Promise<unknown>[] = [store.delete(itemRange(id, list, items.length))];
  for (const [position, item] of items.entries()) {
    if (item !== before[position]) writes.push(put(item, position));
    // Waiting for the database lets the page paint, and unlike a timer it keeps the transaction open.
    if (writes.length === WRITES_AT_ONCE) await Promise.all(writes.splice(0));
  }
  await Promise.all(writes);
}
