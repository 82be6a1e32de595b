import { costOf } from "@/lib/context/cost";
import { factsFor } from "@/lib/context/model-facts";
import type { Runner } from "@/lib/loop/runner";
import { runsIn, seriesOn } from "@/lib/session/repeats";
import type { Session } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { applyChange, type Change } from "./change";
import { differences } from "./differences";
import { type Baseline, type Prepared, RequestMaker } from "./requests";
import type { Order } from "./run";
import { presentSetup, type RepeatableTurn } from "./setup";

export interface Plan {
  baseline: Baseline;
  /** The baseline, the variants that have been run, and the new ones that can be. */
  requests: Prepared[];
  /** For each change, why it cannot be run, if it cannot. */
  problems: (string | undefined)[];
}

/** Composes every request, and sends nothing. It throws if the baseline cannot be made. */
export async function planRepeat(
  runner: Runner,
  session: Session,
  turn: RepeatableTurn,
  changes: Change[],
): Promise<Plan> {
  const maker = new RequestMaker(runner, session, turn);
  const baseline = await maker.baseline();
  const stored = seriesOn(session, turn.id).slice(1);
  const requests = [baseline, ...(await Promise.all(stored.map((series) => maker.stored(series))))];
  const problems: Plan["problems"] = [];
  for (const change of changes) {
    const setup = applyChange(baseline.setup, change, presentSetup(session));
    const isSame = differences(baseline.setup, setup).length === 0;
    const made = isSame ? "It is still the same as the baseline." : await maker.variant(setup).catch(wordsOf);
    if (typeof made !== "string") requests.push(made);
    problems.push(typeof made === "string" ? made : undefined);
  }
  return { baseline, requests, problems };
}

const wordsOf = ({ message }: Error): string => message.replace(" Mend it or switch it off.", "");

/** With new variants, the series that exist are only brought up to `count`. Otherwise each gets `count` more. */
export function ordersFor(session: Session, requests: Prepared[], count: number): Order[] {
  const hasNew = requests.some(({ series }) => !series);
  return requests.map((request) => {
    const done = hasNew && request.series ? runsIn(session, [request.series]).length : 0;
    return { ...request, count: Math.max(0, count - done) };
  });
}

export interface Bill {
  requests: number;
  /** Each is unset if it is not known for every request. */
  inputTokens?: number;
  outputTokens?: number;
  dollars?: number;
}

/** `inputTokens` has an estimate for one request of each order. An answer is taken to be as long as the turn's. */
export function billFor(
  session: Session,
  turn: RepeatableTurn,
  orders: Order[],
  inputTokens: (number | undefined)[],
): Bill {
  const output = readingOf(turn).usage?.output;
  const total = (each: (order: Order, input: number | undefined) => number | undefined): number | undefined => {
    let sum = 0;
    for (const [position, order] of orders.entries()) {
      const amount = order.count === 0 ? 0 : each(order, inputTokens[position]);
      if (amount === undefined) return undefined;
      sum += amount * order.count;
    }
    return sum;
  };
  const price = ({ setup: { connection } }: Order, input: number | undefined): number | undefined =>
    connection.kind === "endpoint" ? costOf({ input, output }, factsFor(session, connection))?.dollars : 0;
  return {
    requests: total(() => 1) ?? 0,
    inputTokens: total((_, input) => input),
    outputTokens: total(() => output),
    dollars: total(price) || undefined,
  };
}
