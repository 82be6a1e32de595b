import { type DBSchema, type IDBPDatabase, openDB, type StoreNames } from "idb";
import type { Progress } from "@/lib/models/intake";
import type { Session } from "@/lib/session/types";

/** These are stored an item a row, so that saving costs as much as the change, however large the session. */
export const LISTS = ["tools", "texts", "turns", "series", "runs"] as const;
export type ListName = (typeof LISTS)[number];

export interface SessionRecord {
  id: string;
  /** Goes up with each save. A tab that finds another number than it left has been overtaken. */
  revision: number;
  updatedAt: number;
  turnCount: number;
  /** The start of the first message, which tells untitled sessions apart. */
  opening: string;
  unconfirmedUrl?: string;
  fields: Omit<Session, ListName>;
}

/** A part of a response, as it arrived. */
export type Piece = Omit<Progress, "reading"> & { sessionId: string };

export interface Schema extends DBSchema {
  sessions: { key: string; value: SessionRecord };
  items: { key: [sessionId: string, list: ListName, position: number]; value: unknown };
  pieces: { key: [startedAt: number, turnId: number, position: number]; value: Piece; indexes: { sessionId: string } };
}

export type StoreName = StoreNames<Schema>;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB<Schema>("toolfiddle", 1, {
    upgrade(db) {
      db.createObjectStore("sessions", { keyPath: "id" });
      db.createObjectStore("items");
      db.createObjectStore("pieces").createIndex("sessionId", "sessionId");
    },
    // A newer Toolfiddle in another tab has to be able to upgrade the database.
    blocking: () => opening?.then((db) => db.close()).then(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

export function itemRange(sessionId: string, list: ListName, from = 0): IDBKeyRange {
  return IDBKeyRange.bound([sessionId, list, from], [sessionId, list, Infinity]);
}
