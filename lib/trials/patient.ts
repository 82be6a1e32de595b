import { type Cancelled, callModel } from "@/lib/loop/call-model";
import type { LoopHost } from "@/lib/loop/runner";
import { sleep } from "@/lib/loop/sleep";
import { type Failure, failureOf } from "@/lib/models/failure";
import type { ModelTurn, Session } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { type AskedWait, askedWait } from "./asked-wait";

// Many requests to one model: a few at a time, and no faster than the server asks.

export const MAX_RETRIES = 5;
/** A longer wait means that a quota is used up, which is a refusal. */
export const LONGEST_WAIT_MS = 120_000;
const FIRST_BACKOFF_MS = 1000;

/** Starts the tasks in order, and none after an abort or a throw. It settles when those that started have ended. */
export async function runPooled<Item>(
  items: readonly Item[],
  { concurrency, signal }: { concurrency: number; signal: AbortSignal },
  task: (item: Item, position: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const errors: unknown[] = [];
  async function work(): Promise<void> {
    for (const [position, item] of queue) {
      if (signal.aborted || errors.length > 0) return;
      await task(item, position).catch((error: unknown) => errors.push(error));
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, items.length) }, work));
  if (errors.length > 0) throw errors[0];
}

export interface Wait {
  ms: number;
  /** When requests go on, by `Date.now()`. */
  until: number;
  status: number;
  /** Unset, the server named no time, and the wait doubles with each retry. */
  askedBy?: AskedWait["askedBy"];
}

/** Shared by all tasks, so that when one is told to wait, none sends. */
export class Pause {
  private until = 0;

  constructor(private readonly onWait?: (wait: Wait) => void) {}

  hold(wait: Omit<Wait, "until">): void {
    const until = Date.now() + wait.ms;
    if (until <= this.until) return;
    this.until = until;
    this.onWait?.({ ...wait, until });
  }

  async pass(signal: AbortSignal): Promise<void> {
    while (!signal.aborted && Date.now() < this.until) await sleep(this.until - Date.now(), signal);
  }
}

export type Surroundings = Pick<LoopHost, "runner" | "signal" | "access" | "confirm">;

/** A host with a session of its own, so that what happens on it touches nothing else. */
export function ownHost(initial: Session, { runner, signal, access, confirm }: Surroundings): LoopHost {
  let session = initial;
  return {
    // Nobody watches these turns arrive, so the simulated model need not take its time.
    runner: { ...runner, send: (outgoing, body, options) => runner.send(outgoing, body, { ...options, paced: false }) },
    signal,
    access,
    confirm,
    session: () => session,
    update(change) {
      session = change(session);
    },
  };
}

/** `failed` is the transport's fault and says nothing of the model. `refused` would happen to every such request. */
export type Standing = { kind: "answered" } | { kind: "failed" | "refused"; failure: Failure };

export type Attempt = (Standing & { turn: ModelTurn; retries: number }) | Cancelled;

/**
 * Gets one model turn, which becomes the head of the host's session. Tries that were told to wait leave no trace in it.
 * It throws as `callModel` does when the request cannot be made.
 */
export async function askPatiently(
  host: LoopHost,
  pause: Pause,
  ask: (host: LoopHost) => Promise<Cancelled | undefined> = () => callModel(host, host.session().head),
): Promise<Attempt> {
  const before = host.session();
  for (let retries = 0; ; retries++) {
    await pause.pass(host.signal);
    if (host.signal.aborted || (await ask(host))) return { kind: "cancelled" };
    const turn = host.session().turns.at(-1) as ModelTurn;
    if (turn.exchange.ending.kind === "stopped") return { kind: "cancelled" };
    const standing = standingOf(turn);
    const wait = standing.kind === "failed" ? waitAfter(turn, retries) : undefined;
    if (!wait || retries === MAX_RETRIES) return { ...standing, turn, retries };
    pause.hold(wait);
    host.update(() => before);
  }
}

function waitAfter({ exchange: { response } }: ModelTurn, retries: number): Omit<Wait, "until"> | undefined {
  // Anthropic also sends `retry-after` with a 200.
  if (!response || response.status < 400) return undefined;
  const { status } = response;
  const asked = askedWait(response);
  if (asked) return { ...asked, status };
  return status === 429 ? { ms: FIRST_BACKOFF_MS * 2 ** retries, status } : undefined;
}

const PASSING_STATUSES = new Set([408, 409, 425, 429]);

/** Whether a finished turn is the model's answer. */
export function standingOf(turn: ModelTurn): Standing {
  const failure = failureOf(turn);
  const { ending, response } = turn.exchange;
  const code = readingOf(turn).error?.code;
  // Groq answers 400 when the model wrote a bad call, which is the very thing being counted.
  if (!failure || code === "tool_use_failed") return { kind: "answered" };
  if (!response) return { kind: ending.kind === "blocked" ? "refused" : "failed", failure };
  const { status } = response;
  const waitMs = status >= 400 ? (askedWait(response)?.ms ?? 0) : 0;
  if (waitMs > LONGEST_WAIT_MS) {
    const advice = `It asks for a wait of ${Math.ceil(waitMs / 60_000)} minutes. Try again after that.`;
    return { kind: "refused", failure: { ...failure, advice } };
  }
  if (code === "insufficient_quota") {
    return { kind: "refused", failure: { ...failure, advice: "The account has no credit left. Check its billing." } };
  }
  if (status === 429) {
    const advice = `A rate limit or quota was still in force after ${MAX_RETRIES} retries. Try again later.`;
    return { kind: "failed", failure: { ...failure, advice } };
  }
  const isRefusal = status >= 300 && status < 500 && !PASSING_STATUSES.has(status);
  return { kind: isRefusal ? "refused" : "failed", failure };
}
