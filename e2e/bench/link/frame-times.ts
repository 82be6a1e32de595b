import type { Exchange, Session } from "@/lib/session/types";
import { type Random, seededRandom } from "../harness/random";

/** A replay arrives all at once, and equal times would cost a link nothing. These are paced as a provider's are. */
export function withRealisticTimes(session: Session): Session {
  const random = seededRandom();
  let startedAt = Date.UTC(2027, 0, 1);
  const turns = session.turns.map((turn) => {
    if (turn.kind !== "model") return turn;
    startedAt += random(15_000, 60_000);
    return { ...turn, exchange: paced({ ...turn.exchange, startedAt }, random) };
  });
  return { ...session, turns };
}

function paced(exchange: Exchange, random: Random): Exchange {
  const { response } = exchange;
  if (!response) return exchange;
  let time = random(300, 800);
  const frameTimes = response.frameTimes.map(() => {
    const comesWithPrevious = random(1, 4) === 1;
    time += comesWithPrevious ? 0 : random(5, 40);
    return time;
  });
  return { ...exchange, durationMs: time + random(1, 5), response: { ...response, frameTimes } };
}
