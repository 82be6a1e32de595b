import type { ModelTurn } from "@/lib/session/types";
import { readingOf } from "./turn-reading";

// The only two ways in which a stored response may differ from the wire. Each leaves a mark that Wire shows.

/** The turn with its assembled response in place of its frames. It reads the same, and says that it is not the wire. */
export function withAssembledBody(turn: ModelTurn): ModelTurn {
  const { response } = turn.exchange;
  if (!response) return turn;
  const frameTimes = response.frameTimes.slice(-1);
  const assembled = { ...response, body: readingOf(turn).assembled, frameTimes, framesRemoved: true as const };
  return { ...turn, exchange: { ...turn.exchange, response: assembled } };
}

/** A model that repeats a secret spreads it over frames, where it can only be masked once they are joined. */
export function withSecretsMasked(turn: ModelTurn, mask: (text: string) => string): ModelTurn {
  return withMaskedBody(streamsSecret(turn, mask) ? withAssembledBody(turn) : turn, mask);
}

export function streamsSecret(turn: ModelTurn, mask: (text: string) => string): boolean {
  const { assembled } = readingOf(turn);
  return (turn.exchange.response?.frameTimes.length ?? 0) > 1 && mask(assembled) !== assembled;
}

function withMaskedBody(turn: ModelTurn, mask: (text: string) => string): ModelTurn {
  const { response } = turn.exchange;
  const body = mask(response?.body ?? "");
  if (!response || body === response.body) return turn;
  return { ...turn, exchange: { ...turn.exchange, response: { ...response, body, masked: true } } };
}
