import type { Session, Turn } from "@/lib/session/types";
import type { OpenSession } from "../session-store";
import { database, itemRange, LISTS, type ListName, type SessionRecord } from "./database";
import { settlePieces, withStoredPieces } from "./pieces";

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
    const items = transaction.objectStore("items");
    const put = async (
      item: NonNullable<Session[ListName]>[number],
      list: ListName,
      position: number,
    ): Promise<unknown> => {
      const isModelTurn = typeof item === "object" && "kind" in item && item.kind === "model";
      return items.put(isModelTurn ? await settlePieces(transaction.objectStore("pieces"), id, item) : item, [
        id,
        list,
        position,
      ]);
    };
    const writes: Promise<unknown>[] = [];
    for (const list of LISTS) {
      if (session[list] === before?.[list]) continue;
      session[list]?.forEach((item, position) => {
        if (item !== before?.[list]?.[position]) writes.push(put(item, list, position));
      });
      writes.push(items.delete(itemRange(id, list, session[list]?.length)));
    }
    const { tools, texts, turns, series, runs, ...fields } = session;
    const revision = (stored?.revision ?? 0) + 1;
    const record = { id, revision, updatedAt: Date.now(), ...summaryOf(session), unconfirmedUrl, fields };
    await Promise.all([...writes, transaction.objectStore("sessions").put(record)]);
    return { revision, session };
  };
  const [outcome] = await Promise.all([write(), transaction.done]);
  return outcome;
}
