import { requestDelta, requestText } from "@/lib/session/request-text";
import { branchTo } from "@/lib/session/tree";
import type { CallKey, ModelTurn, Session, Turn } from "@/lib/session/types";

/** The session with only the branch on screen. Nothing of the other branches is left, not even an old system prompt. */
export function visibleBranch(session: Session): Session {
  const branch = branchTo(session.turns, session.head);
  const newIds = new Map(branch.map(({ id }, position) => [id, position]));
  const movedCall = (call: CallKey): CallKey => ({ ...call, turn: newIds.get(call.turn) ?? 0 });

  const used = [
    ...new Set(branch.flatMap((turn) => (turn.kind === "model" ? [turn.setup.system, ...turn.setup.tools] : []))),
  ];
  const texts = used.map((position) => session.texts[position] ?? "");
  const newPositions = new Map(used.map((position, index) => [position, index]));
  const movedText = (position: number): number => newPositions.get(position) ?? 0;

  const turns: Turn[] = [];
  let previous: ModelTurn | undefined;
  for (const turn of branch) {
    const place = { id: turns.length, parent: turns.length === 0 ? null : turns.length - 1 };
    if (turn.kind === "user") turns.push({ ...turn, ...place });
    else if (turn.kind === "result") turns.push({ ...turn, ...place, call: movedCall(turn.call) });
    else {
      const { setup, exchange } = turn;
      const { base, pieces } = exchange.request.body;
      const newBase = base === null ? null : newIds.get(base);
      const body =
        newBase === undefined
          ? requestDelta(turns, previous, requestText(session.turns, turn))
          : { base: newBase, pieces };
      previous = {
        ...turn,
        ...place,
        setup: { ...setup, system: movedText(setup.system), tools: setup.tools.map(movedText) },
        exchange: { ...exchange, request: { ...exchange.request, body } },
      };
      turns.push(previous);
    }
  }
  const results = session.drafts.results
    .filter(({ call }) => newIds.has(call.turn))
    .map((draft) => ({ ...draft, call: movedCall(draft.call) }));
  const edits = session.drafts.edits
    ?.filter(({ turn }) => newIds.has(turn))
    .map((draft) => ({ ...draft, turn: newIds.get(draft.turn) ?? 0 }));
  const drafts = { ...session.drafts, results, ...(edits && { edits }) };
  return { ...session, texts, turns, head: turns.at(-1)?.id ?? null, drafts };
}
