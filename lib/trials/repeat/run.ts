import { callModel } from "@/lib/loop/call-model";
import { ownHost } from "@/lib/loop/own-host";
import type { LoopHost } from "@/lib/loop/runner";
import { address } from "@/lib/models/address";
import type { Failure } from "@/lib/models/failure";
import { emptySession } from "@/lib/session/create";
import { MAX_BYTES } from "@/lib/session/limits";
import { withoutRequest } from "@/lib/session/repeats";
import { requestDelta } from "@/lib/session/request-text";
import { internFullSetup, nextId } from "@/lib/session/tree";
import type { Run, Series, Session } from "@/lib/session/types";
import { type Attempt, askPatiently, Throttle, type Wait } from "../patient";
import { concurrencyAmong, runPooled } from "../pool";
import type { Prepared } from "./requests";
import type { RepeatableTurn } from "./setup";

export const MOST_RUNS = 1000;
/** The baseline included. */
export const MOST_SERIES = 5;
export const MOST_AT_ONCE = 8;
const MOST_FAILURES_IN_A_ROW = 8;
/** Half of what a file may hold, so that the session can still be shared. */
const MOST_STORED_CHARACTERS = MAX_BYTES / 2;

const FULL: Failure = {
  title: "This session holds 50 MB of runs",
  advice: "With more, its file might not open. Delete some results, or go on in a new session.",
};

export interface Order extends Prepared {
  count: number;
}

export interface RepeatEvents {
  /** The new series are in the session, and the first request is about to leave. */
  onBegin(): void;
  onRun(run: Run): void;
  onWait(wait: Wait): void;
  /** The rest of this series is not sent. */
  onGiveUp(series: Series, cause: Failure): void;
}

interface Batch extends Order {
  series: Series;
  hasAnswered: boolean;
  failuresInARow: number;
  isGivenUp: boolean;
}

export function concurrencyFor(orders: Order[], wanted: number): number {
  const connections = orders.filter(({ count }) => count > 0).map(({ setup }) => setup.connection);
  return concurrencyAmong(connections, wanted);
}

/**
 * Adds the orders' series to the host's session and reports each run. No call is answered, so no tool runs.
 * The first order is the baseline. Nothing is sent unless every endpoint is confirmed and every request can be made.
 */
export async function runRepeat(
  host: LoopHost,
  turn: RepeatableTurn,
  orders: Order[],
  concurrency: number,
  events: RepeatEvents,
): Promise<void> {
  for (const { setup, count } of orders) if (count > 0 && !(await host.confirm(setup.connection))) return;
  const batches = addSeries(host, turn, orders).filter(({ count }) => count > 0);
  events.onBegin();
  const throttle = new Throttle(events.onWait);
  let stored = (host.session().runs ?? []).reduce((sum, run) => sum + lengthOf(run), 0);

  async function runOnce(batch: Batch): Promise<void> {
    if (batch.isGivenUp) return;
    if (stored > MOST_STORED_CHARACTERS) return giveUp(batch, FULL);
    const attempt = await ask(host, batch, throttle);
    if (attempt.kind === "cancelled") return;
    const { retries } = attempt;
    const run = {
      series: batch.series.id,
      exchange: withoutRequest(attempt.turn.exchange),
      ...(retries && { retries }),
    };
    stored += lengthOf(run);
    events.onRun(run);
    batch.hasAnswered ||= attempt.kind === "answered";
    batch.failuresInARow = attempt.kind === "answered" ? 0 : batch.failuresInARow + 1;
    if (attempt.kind === "answered") return;
    const isAbsent = !batch.hasAnswered && run.exchange.ending.kind === "unreachable";
    if (attempt.kind === "refused" || isAbsent || batch.failuresInARow >= MOST_FAILURES_IN_A_ROW) {
      giveUp(batch, attempt.failure);
    }
  }

  function giveUp(batch: Batch, cause: Failure): void {
    if (!batch.isGivenUp) events.onGiveUp(batch.series, cause);
    batch.isGivenUp = true;
  }

  const pool = { concurrency: concurrencyFor(orders, concurrency), signal: host.signal };
  // One of each goes first, so that a refusal costs one request and a provider's cache is warm for the rest.
  await runPooled(batches, pool, runOnce);
  await runPooled(laterRounds(batches), pool, runOnce);
}

const lengthOf = ({ exchange }: Run): number => exchange.response?.body.length ?? 0;

/** The series take turns, so that Stop, or a server that changes over time, treats them alike. */
function laterRounds(batches: Batch[]): Batch[] {
  const rounds = Math.max(0, ...batches.map(({ count }) => count - 1));
  return Array.from({ length: rounds }, (_, round) => batches.filter(({ count }) => round < count - 1)).flat();
}

/** Each run has an empty session of its own and the request ready made, so it costs the same in any conversation. */
function ask(host: LoopHost, { setup, composed }: Prepared, throttle: Throttle): Promise<Attempt> {
  const { connection, settings } = setup;
  const own = ownHost(
    { ...emptySession(), connection, settings },
    {
      ...host,
      confirm: async () => true,
      runner: {
        ...host.runner,
        compose: async () => composed,
      },
    },
  );
  return askPatiently(own, throttle, () => callModel(own, null));
}

function addSeries(host: LoopHost, turn: RepeatableTurn, orders: Order[]): Batch[] {
  let session = host.session();
  const batches = orders.map((order): Batch => {
    if (!order.series) session = withSeries(session, turn, order, host);
    const series = order.series ?? (session.series?.at(-1) as Series);
    return { ...order, series, hasAnswered: false, failuresInARow: 0, isGivenUp: false };
  });
  host.update(() => session);
  return batches;
}

function withSeries(
  session: Session,
  turn: RepeatableTurn,
  { setup: full, composed }: Prepared,
  host: LoopHost,
): Session {
  const { series = [] } = session;
  const { texts, setup } = internFullSetup(session.texts, full);
  const { shown } = address(full.connection, composed, host.access(full.connection));
  const body = requestDelta(session.turns, turn.kind === "model" ? turn : undefined, composed.body);
  const id = nextId(series);
  return { ...session, texts, series: [...series, { id, turn: turn.id, setup, request: { ...shown, body } }] };
}
