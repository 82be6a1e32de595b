import { requestDelta, requestText } from "@/lib/session/request-text";
import { addTurn, branchTo, internFullSetup } from "@/lib/session/tree";
import type { ModelTurn, Session, Turn } from "@/lib/session/types";

/** Adds what a run did after the turn `after` as a branch, and shows it. A run that is there already is only shown. */
export function withRunShown(session: Session, run: Session, after: number): Session {
  const newIds = new Map<number | null, number>([[after, after]]);
  let shown = session;
  for (const turn of branchTo(run.turns, run.head).filter(({ id }) => id > after)) {
    const parent = newIds.get(turn.parent) ?? after;
    const known = shown.turns.find((other) => other.parent === parent && isCopy(other, turn));
    if (known) shown = { ...shown, head: known.id };
    else if (turn.kind === "model") shown = withModelTurn(shown, parent, run, turn);
    else if (turn.kind === "result") {
      shown = addTurn(shown, parent, { ...turn, call: { ...turn.call, turn: newIds.get(turn.call.turn) ?? after } });
    }
    newIds.set(turn.id, shown.head ?? after);
  }
  return shown;
}

function isCopy(known: Turn, turn: Turn): boolean {
  if (known.kind === "model" && turn.kind === "model") return known.exchange.response === turn.exchange.response;
  if (known.kind !== "result" || turn.kind !== "result") return false;
  return known.call.index === turn.call.index && known.source === turn.source && known.text === turn.text;
}

/** The session may have grown since the run began, so the run's positions mean nothing in it. */
function withModelTurn(session: Session, parent: number, run: Session, turn: ModelTurn): Session {
  const textAt = (position: number): string => run.texts[position] ?? "";
  const full = { ...turn.setup, system: textAt(turn.setup.system), definitions: turn.setup.tools.map(textAt) };
  const { texts, setup } = internFullSetup(session.texts, full);
  const previous = branchTo(session.turns, parent).findLast((earlier) => earlier.kind === "model");
  const body = requestDelta(session.turns, previous, requestText(run.turns, turn));
  const exchange = { ...turn.exchange, request: { ...turn.exchange.request, body } };
  return addTurn({ ...session, texts }, parent, { kind: "model", setup, exchange });
}
