import { withRepeats } from "@/lib/session/repeats";
import { requestDelta, requestText, resolveDelta } from "@/lib/session/request-text";
import { pasteOnBranch, textsUsedBy } from "@/lib/session/tree";
import type { CallKey, ModelTurn, Series, Session, Setup, Turn } from "@/lib/session/types";
import { repeatsOnBranch } from "./repeats";

type NewIds = Map<number | null | undefined, number>;

/** The branch on screen and the turns that tests start from, in order. */
export function sharedTurns({ turns, head, tests = [] }: Pick<Session, "turns" | "head" | "tests">): Turn[] {
  const needed = new Set([head, ...tests.map(({ after }) => after)]);
  for (const turn of turns.toReversed()) {
    if (!needed.has(turn.id)) continue;
    needed.add(turn.parent);
    // A file can hold a result whose call is on another branch, and no session opens with a result alone.
    if (turn.kind === "result") needed.add(turn.call.turn);
  }
  return turns.filter(({ id }) => needed.has(id));
}

/** The session with only its `sharedTurns`. Nothing of the others is left, not even an old system prompt. */
export function visibleBranch({ notes, opensOn, pastes, ...session }: Session): Session {
  const branch = sharedTurns(session);
  const newIds: NewIds = new Map(branch.map(({ id }, position) => [id, position]));
  const paste = pasteOnBranch({ ...session, pastes });
  const repeats = repeatsOnBranch(session, newIds);
  const otherSetups = [...(paste ? [paste] : []), ...repeats.series].map(({ setup }) => setup);
  const usedByOthers = otherSetups.flatMap(({ system, tools }) => [system, ...tools]);
  const used = [...new Set([...branch.flatMap(textsUsedBy), ...usedByOthers])];
  const texts = used.map((position) => session.texts[position] ?? "");
  const newPositions = new Map(used.map((position, index) => [position, index]));
  const movedText = (position: number): number => newPositions.get(position) ?? 0;

  const movedSetup = (setup: Setup): Setup => ({
    ...setup,
    system: movedText(setup.system),
    tools: setup.tools.map(movedText),
  });

  const turns: Turn[] = [];
  let previous: ModelTurn | undefined;
  for (const turn of branch) {
    const place = { id: turns.length, parent: newIds.get(turn.parent) ?? null };
    if (turn.kind === "user") turns.push({ ...turn, ...place });
    else if (turn.kind === "result") turns.push({ ...turn, ...place, call: movedCall(turn.call, newIds) });
    else if (turn.kind !== "model")
      turns.push({ ...turn, ...place, setup: { tools: turn.setup.tools.map(movedText) } });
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
        setup: movedSetup(setup),
        exchange: { ...exchange, request: { ...exchange.request, body } },
      };
      turns.push(previous);
    }
  }
  const series = repeats.series.map((one): Series => {
    const repeated = turns[one.turn];
    const text = resolveDelta(session.turns, one.request.body);
    const body = requestDelta(turns, repeated?.kind === "model" ? repeated : undefined, text);
    return { ...one, setup: movedSetup(one.setup), request: { ...one.request, body } };
  });
  return {
    ...withRepeats(session, series, repeats.runs),
    texts,
    turns,
    head: newIds.get(session.head) ?? null,
    drafts: movedDrafts(session, newIds),
    ...(paste && { pastes: [{ ...paste, leaf: newIds.get(paste.leaf) ?? null, setup: movedSetup(paste.setup) }] }),
    ...(notes && { notes: onTurns(notes, newIds) }),
    ...(session.tests && { tests: session.tests.map((test) => ({ ...test, after: newIds.get(test.after) ?? 0 })) }),
    ...(newIds.has(opensOn) && { opensOn: newIds.get(opensOn) }),
  };
}

const movedCall = (call: CallKey, newIds: NewIds): CallKey => ({ ...call, turn: newIds.get(call.turn) ?? 0 });

function onTurns<Item extends { turn: number }>(items: Item[], newIds: NewIds): Item[] {
  return items.filter(({ turn }) => newIds.has(turn)).map((item) => ({ ...item, turn: newIds.get(item.turn) ?? 0 }));
}

function onCalls<Item extends { call: CallKey }>(items: Item[], newIds: NewIds): Item[] {
  return items
    .filter(({ call }) => newIds.has(call.turn))
    .map((item) => ({ ...item, call: movedCall(item.call, newIds) }));
}

function movedDrafts({ drafts, head }: Session, newIds: NewIds): Session["drafts"] {
  const { message, results, edits, writings, decisions, body } = drafts;
  const shownWritings = writings
    ?.filter((draft) => (draft.edits === undefined ? draft.parent === head : newIds.has(draft.edits)))
    .map((draft) => ({ ...draft, parent: newIds.get(draft.parent) ?? null, edits: newIds.get(draft.edits) }));
  return {
    message,
    results: onCalls(results, newIds),
    ...(body &&
      (body.parent === null || newIds.has(body.parent)) && {
        body: { ...body, parent: newIds.get(body.parent) ?? null },
      }),
    ...(edits && { edits: onTurns(edits, newIds) }),
    ...(decisions && { decisions: onCalls(decisions, newIds) }),
    ...(shownWritings && { writings: shownWritings }),
  };
}
