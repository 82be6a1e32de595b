import { type Failure, failureOf, NO_CREDIT } from "@/lib/models/failure";
import type { ModelTurn } from "@/lib/session/types";
import { readingOf } from "@/lib/wire/turn-reading";
import { askedWait } from "./asked-wait";

export const MAX_RETRIES = 5;
/** A longer wait means that a quota is used up, which is a refusal. */
const LONGEST_WAIT_MS = 120_000;

/** `failed` is the transport's fault and says nothing of the model. `refused` would happen to every such request. */
export type Standing = { kind: "answered" } | { kind: "failed" | "refused"; failure: Failure };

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
    return { kind: "refused", failure: { ...failure, advice: NO_CREDIT } };
  }
  if (status === 429) {
    const advice = `A rate limit or quota was still in force after ${MAX_RETRIES} retries. Try again later.`;
    return { kind: "failed", failure: { ...failure, advice } };
  }
  const isRefusal = status >= 300 && status < 500 && !PASSING_STATUSES.has(status);
  return { kind: isRefusal ? "refused" : "failed", failure };
}
