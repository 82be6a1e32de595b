import { branchTo, childrenByParent } from "@/lib/session/tree";
import type { AssistantTurn, ResultTurn, Turn, UserTurn } from "@/lib/session/types";

export interface Placed<Kind extends Turn> {
  turn: Kind;
  /** The turns with the same parent, this one included. */
  siblings: number[];
}

/** A result is shown with the model turn that it answers. */
export interface Entry extends Placed<UserTurn | AssistantTurn> {
  results: Placed<ResultTurn>[];
}

export function entriesOf(turns: Turn[], head: number | null): Entry[] {
  const children = childrenByParent(turns);
  const entries = new Map<number, Entry>();
  for (const turn of branchTo(turns, head)) {
    const siblings = children.get(turn.parent) ?? [];
    if (turn.kind === "result") entries.get(turn.call.turn)?.results.push({ turn, siblings });
    else entries.set(turn.id, { turn, siblings, results: [] });
  }
  return [...entries.values()];
}
