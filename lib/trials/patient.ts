import { type Cancelled, callModel } from "@/lib/loop/call-model";
import type { LoopHost } from "@/lib/loop/runner";
import { sleep } from "@/lib/loop/sleep";
import type { ModelTurn } from "@/lib/session/types";
import { type AskedWait, askedWait } from "./asked-wait";
import { MAX_RETRIES, type Standing, standingOf } from "./standing";

// Many requests to one model, no faster than the server asks.

const FIRST_BACKOFF_MS = 1000;

export interface Wait {
  ms: number;
  /** When requests go on, by `Date.now()`. */
  until: number;
  status: number;
  /** Unset, the server named no time, and the wait doubles with each retry. */
  askedBy?: AskedWait["askedBy"];
}

/** Shared by all tasks, so that when one is told to wait, none sends. */
export class Throttle {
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

export type Attempt = (Standing & { turn: ModelTurn; retries: number }) | Cancelled;

/**
 * Gets one model turn, which becomes the head of the host's session. Tries that were told to wait leave no trace in it.
 * It throws as `callModel` does when the request cannot be made.
 */
export async function askPatiently(
  host: LoopHost,
  throttle: Throttle,
  ask: (host: LoopHost) => Promise<Cancelled | undefined> = () => callModel(host, host.session().head),
): Promise<Attempt> {
  const before = host.session();
  for (let retries = 0; ; retries++) {
    await throttle.pass(host.signal);
    if (host.signal.aborted || (await ask(host))) return { kind: "cancelled" };
    const turn = host.session().turns.at(-1) as ModelTurn;
    if (turn.exchange.ending.kind === "stopped") return { kind: "cancelled" };
    const standing = standingOf(turn);
    const wait = standing.kind === "failed" ? waitAfter(turn, retries) : undefined;
    if (!wait || retries === MAX_RETRIES) return { ...standing, turn, retries };
    throttle.hold(wait);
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
