import { failureOf } from "@/lib/models/failure";
import { branchTo } from "@/lib/session/tree";
import type { ModelTurn, Session } from "@/lib/session/types";
import type { Usage } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { type Cost, costOf } from "./cost";
import type { PlanEstimate } from "./estimate-plan";
import { factsFor, isSimulated, type ModelFacts } from "./model-facts";
import { type Split, sumOf, totalOf } from "./split";

/** A request that was made on the way to the present. */
export interface PastRequest {
  turn: number;
  /** Unset for a response that was imported without its request. */
  split?: Split;
  /** Only its answer was imported, as part of a history, so it is taken to be that history up to there. */
  isInferred?: boolean;
  /** The provider's. The simulated model's usage is made up, and does not count. */
  reported?: Usage;
  cost?: Cost;
  facts?: ModelFacts;
}

/** The requests of the visible branch, in order. `splitOf` estimates the body that a turn has stored. */
export async function pastRequests(
  session: Session,
  next: PlanEstimate | undefined,
  splitOf: (turn: ModelTurn) => Promise<Split | undefined>,
): Promise<PastRequest[]> {
  const before = next ? splitsBeforeTurns(next) : new Map<number, Split>();
  const requests: PastRequest[] = [];
  for (const turn of branchTo(session.turns, session.head)) {
    if (turn.kind === "imported" && before.has(turn.id)) {
      const facts = factsFor(session, session.connection);
      requests.push({ turn: turn.id, split: before.get(turn.id), isInferred: true, facts });
    }
    // A request that failed without a word of usage was not charged for.
    if (turn.kind === "model" && (readingOf(turn).usage || !failureOf(turn))) {
      requests.push(madeRequest(session, turn, await splitOf(turn)));
    }
  }
  return requests;
}

function madeRequest(session: Session, turn: ModelTurn, split: Split | undefined): PastRequest {
  const { usage } = readingOf(turn);
  const facts = factsFor(session, turn.setup.connection);
  const reported = isSimulated(turn) ? undefined : usage;
  const input = reported?.input ?? (split && totalOf(split));
  return { turn: turn.id, split, reported, facts, cost: costOf({ ...usage, input }, facts) };
}

function splitsBeforeTurns({ split, items }: PlanEstimate): Map<number, Split> {
  const splits = new Map<number, Split>();
  let rest = split;
  for (const { turn, tokens, results } of items.toReversed()) {
    const ofResults = sumOf(results.map((result) => result.tokens));
    rest = { ...rest, messages: rest.messages - (tokens - ofResults), results: rest.results - ofResults };
    if (turn !== undefined) splits.set(turn, rest);
  }
  return splits;
}

interface DefinitionsTax {
  /** How many requests carried definitions. */
  times: number;
  tokens: number;
  /** All but the first time. */
  resent: number;
  /** Of all the input of these requests, from 0 to 1. */
  share: number;
  /** Of the resending, at the full input price. Unset unless every one of those requests has a price. */
  resentCost?: Cost;
}

export function definitionsTax(requests: PastRequest[]): DefinitionsTax {
  const toolsOf = ({ split }: PastRequest): number => split?.tools ?? 0;
  const carrying = requests.filter((request) => toolsOf(request) > 0);
  const repeats = carrying.slice(1);
  const tokens = sumOf(carrying.map(toolsOf));
  const input = sumOf(requests.map(({ split }) => (split ? totalOf(split) : 0)));
  return {
    times: carrying.length,
    tokens,
    resent: sumOf(repeats.map(toolsOf)),
    share: input > 0 ? tokens / input : 0,
    resentCost: totalCost(repeats.map((request) => costOf({ input: toolsOf(request) }, request.facts))),
  };
}

/** Undefined if there are none or one is unknown, since a part would pass for the whole. */
export function totalCost(costs: (Cost | undefined)[]): Cost | undefined {
  const known = costs.filter((cost) => cost !== undefined);
  if (known.length === 0 || known.length < costs.length) return undefined;
  return { dollars: sumOf(known.map(({ dollars }) => dollars)), isReported: known.every((cost) => cost.isReported) };
}
