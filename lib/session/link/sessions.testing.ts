import { emptySession } from "../create";
import { requestDelta } from "../request-text";
import type { ModelTurn, Session } from "../types";

interface TestExchange {
  request: string;
  response: string;
  frameTimes: number[];
}

/** A session with one model turn for each exchange. */
export function sessionOf(exchanges: readonly TestExchange[]): Session {
  const session = emptySession();
  const turns: ModelTurn[] = [];
  for (const { request, response, frameTimes } of exchanges) {
    const previous = turns.at(-1);
    turns.push({
      id: turns.length,
      parent: previous?.id ?? null,
      kind: "model",
      setup: { connection: session.connection, settings: session.settings, system: 0, tools: [] },
      exchange: {
        startedAt: 1_700_000_000_000 + turns.length * 9000,
        durationMs: frameTimes.at(-1) ?? 0,
        request: {
          url: "https://api.example.com/v1",
          headers: [["content-type", "application/json"]],
          body: requestDelta(turns, previous, request),
          changes: [],
          relayed: false,
        },
        response: { status: 200, headers: [], body: response, frameTimes },
        ending: { kind: "complete" },
      },
    });
  }
  return { ...session, texts: [""], turns, head: turns.at(-1)?.id ?? null };
}

/** Whole numbers below a bound, the same ones for the same seed. */
export function seededRandom(seed: number): (bound: number) => number {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
