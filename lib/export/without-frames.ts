import { failureOf } from "@/lib/models/failure";
import type { ModelTurn, Session } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";

/** The turn with its assembled response in place of its frames. It reads the same, and says that it is not the wire. */
export function withAssembledBody(turn: ModelTurn): ModelTurn {
  const { response } = turn.exchange;
  if (!response) return turn;
  const frameTimes = response.frameTimes.slice(-1);
  const assembled = { ...response, body: readingOf(turn).assembled, frameTimes, framesRemoved: true as const };
  return { ...turn, exchange: { ...turn.exchange, response: assembled } };
}

/** A turn that failed keeps its frames, since they are the evidence and assembling would hide how it ended. */
export function withoutFrames(session: Session): Session {
  const turns = session.turns.map((turn) => {
    const isStream = turn.kind === "model" && (turn.exchange.response?.frameTimes.length ?? 0) > 1;
    return isStream && !failureOf(turn) ? withAssembledBody(turn) : turn;
  });
  return { ...session, turns };
}
