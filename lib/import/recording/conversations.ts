import { branchTo } from "@/lib/session/tree";
import type { ModelTurn, Turn } from "@/lib/session/types";

export const isRecorded = (turn: Turn | undefined): turn is ModelTurn =>
  turn?.kind === "model" && turn.exchange.recorded === true;

/** The recorded turns that no later exchange goes on from, the newest first. */
export function conversationEnds(turns: readonly Turn[]): ModelTurn[] {
  const continued = new Set<number | null>();
  const ends: ModelTurn[] = [];
  for (const turn of turns.toReversed()) {
    if (isRecorded(turn) && !continued.has(turn.id)) ends.push(turn);
    if (isRecorded(turn) || continued.has(turn.id)) continued.add(turn.parent);
  }
  return ends;
}

export function describeConversation(turns: readonly Turn[], end: ModelTurn): { opening: string; exchanges: number } {
  const branch = branchTo(turns, end.id);
  const opening = branch.find((turn) => turn.kind === "user")?.text.slice(0, 200) ?? "";
  return { opening, exchanges: branch.filter(isRecorded).length };
}
