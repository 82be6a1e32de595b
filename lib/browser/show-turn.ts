import { branchTo } from "@/lib/session/tree";
import { currentSession } from "./session-store";
import { useView } from "./view-store";

/** Brings a turn into view in Conversation, or one of its calls, with the exchange that it belongs to in Wire. */
export function showTurn(id: number, callIndex?: number): void {
  const { turns } = currentSession();
  const turn = turns[id];
  const exchange = branchTo(turns, id).findLast(({ kind }) => kind === "model");
  const pointedAt = turn?.kind === "result" ? turn.call : { turn: id, index: callIndex };
  useView.setState({ pane: "conversation", pointedAt: { ...pointedAt }, wireTurn: exchange?.id });
}
