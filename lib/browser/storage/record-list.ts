import { database, itemRange, LISTS, type SessionRecord } from "./database";
import { isLessonSession } from "./lesson-ids";

export async function listRecords(): Promise<SessionRecord[]> {
  const records = await (await database()).getAll("sessions");
  return records.filter(({ id }) => !isLessonSession(id)).sort((a, b) => b.updatedAt - a.updatedAt);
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
