import { failureOf } from "@/lib/models/failure";
import { isAssistant } from "@/lib/session/tree";
import type { AssistantTurn, CallKey, ModelTurn, Session, Turn } from "@/lib/session/types";
import { type Call, callsOf } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";

export interface PlacedCall {
  turn: AssistantTurn;
  key: CallKey;
  call: Call;
}

export type NextAction =
  /** There is no conversation yet. */
  | { kind: "start" }
  | { kind: "call-model"; parent: number; carriesResults: boolean }
  | { kind: "retry"; turn: ModelTurn }
  | { kind: "answer"; turn: AssistantTurn; waiting: [PlacedCall, ...PlacedCall[]] }
  | { kind: "done" };

const knownCalls = new WeakMap<AssistantTurn, PlacedCall[]>();

/** The calls that the turn asks the client to run. Those of a turn that failed are unfinished, and do not count. */
export function placedCalls(turn: AssistantTurn): PlacedCall[] {
  let placed = knownCalls.get(turn);
  if (!placed) {
    const calls = turn.kind === "model" && failureOf(turn) ? [] : callsOf(readingOf(turn));
    placed = calls.map((call, index) => ({ turn, key: { turn: turn.id, index }, call }));
    knownCalls.set(turn, placed);
  }
  return placed;
}

/** Where the loop stands. It follows from the session alone, so a reload or a link resumes in the same place. */
export function nextAction({ turns, head }: Pick<Session, "turns" | "head">): NextAction {
  if (head === null) return { kind: "start" };
  const results: CallKey[] = [];
  let turn = turns[head] as Turn;
  while (turn.kind === "result" && turn.parent !== null) {
    results.push(turn.call);
    turn = turns[turn.parent] as Turn;
  }
  const carriesResults = results.length > 0;
  if (!isAssistant(turn)) return { kind: "call-model", parent: head, carriesResults };
  if (turn.kind === "model" && failureOf(turn)) return { kind: "retry", turn };

  const { id } = turn;
  const answered = new Set(results.filter((key) => key.turn === id).map(({ index }) => index));
  const [first, ...rest] = placedCalls(turn).filter(({ key }) => !answered.has(key.index));
  if (first) return { kind: "answer", turn, waiting: [first, ...rest] };
  return carriesResults ? { kind: "call-model", parent: head, carriesResults } : { kind: "done" };
}
