import { branchTo } from "@/lib/session/tree";
import type { ModelTurn, Turn } from "@/lib/session/types";

export const isRecorded = (turn: Turn | undefined): turn is ModelTurn =>
  turn?.kind === "model" && turn.exchange.recorded === true;

/** The ids of the turns that a recorded exchange goes on from, however much later. */
export function turnsBeforeRecorded(turns: readonly Turn[]): Set<number | null> {
  const continued = new Set<number | null>();
  for (const turn of turns.toReversed()) {
    if (isRecorded(turn) || continued.has(turn.id)) continued.add(turn.parent);
  }
  return continued;
}

/** The recorded turns that no later exchange goes on from, the newest first. */
export function conversationEnds(turns: readonly Turn[]): ModelTurn[] {
  const continued = turnsBeforeRecorded(turns);
  return turns
    .filter(isRecorded)
    .filter(({ id }) => !continued.has(id))
    .reverse();
}

export function describeConversation(turns: readonly Turn[], end: ModelTurn): { opening: string; exchanges: number } {
  const branch = branchTo(turns, end.id);
  const opening = branch.find((turn) => turn.kind === "user")?.text.slice(0, 200) ?? "";
  return { opening, exchanges: branch.filter(isRecorded).length };
}
