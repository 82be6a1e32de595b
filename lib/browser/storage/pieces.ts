import type { IDBPObjectStore } from "idb";
import type { Progress } from "@/lib/models/intake";
import { withProgress } from "@/lib/models/with-progress";
import type { ModelTurn, StoredResponse } from "@/lib/session/types";
import { database, type Schema, type StoreName } from "./database";

// A response is stored in pieces as it arrives, so that a reload finds what had come.

type PieceStore<Mode extends IDBTransactionMode> = IDBPObjectStore<Schema, StoreName[], "pieces", Mode>;

/** Writing a longer body a second time, in one piece, would hold up the page. */
const LONGEST_JOINED_BODY = 1_000_000;

/** What this tab has written of each response that it received. */
const written = new Map<string, { sessionId: string; count: number }>();

const keyOf = ({ id, exchange }: ModelTurn): string => `${exchange.startedAt} ${id}`;

function rangeOf({ id, exchange }: ModelTurn): IDBKeyRange {
  return IDBKeyRange.bound([exchange.startedAt, id, 0], [exchange.startedAt, id, Infinity]);
}

export async function storePiece(sessionId: string, turn: ModelTurn, { reading, ...piece }: Progress): Promise<void> {
  const stream = written.get(keyOf(turn)) ?? { sessionId, count: 0 };
  written.set(keyOf(turn), stream);
  const position = stream.count++;
  await (await database()).put("pieces", { ...piece, sessionId: stream.sessionId }, [
    turn.exchange.startedAt,
    turn.id,
    position,
  ]);
}

/** The row to store for a turn. It lacks the response when that is long and all its pieces are safely there. */
export async function settlePieces(
  store: PieceStore<"readwrite">,
  sessionId: string,
  turn: ModelTurn,
): Promise<ModelTurn> {
  const stream = written.get(keyOf(turn));
  const { response, ...withoutResponse } = turn.exchange;
  if (!stream || !response || turn.exchange.ending.kind === "interrupted") return turn;
  // Pieces begun in another session are that session's, and may be its only copy.
  if (stream.sessionId !== sessionId) return turn;
  const staysInPieces = response.body.length > LONGEST_JOINED_BODY && !response.framesRemoved;
  if (staysInPieces && (await store.count(rangeOf(turn))) === stream.count)
    return { ...turn, exchange: withoutResponse };
  await store.delete(rangeOf(turn));
  return turn;
}

export async function withStoredPieces(store: PieceStore<"readonly">, turn: ModelTurn): Promise<ModelTurn> {
  if (!turn.exchange || turn.exchange.response) return turn;
  const pieces = await store.getAll(rangeOf(turn));
  const response = pieces.reduce<StoredResponse | undefined>(withProgress, undefined);
  if (!response) return turn;
  const durationMs = turn.exchange.durationMs || (response.frameTimes.at(-1) ?? 0);
  return { ...turn, exchange: { ...turn.exchange, response, durationMs } };
}
