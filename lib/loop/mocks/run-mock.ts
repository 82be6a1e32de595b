import { contentOf, hasContent } from "@/lib/session/result-content";
import type { Mock } from "@/lib/session/types";
import { sleep } from "../sleep";
import type { MockOutcome, MockRequest } from "./mock";

export const STOPPED: MockOutcome = { kind: "no-answer", reason: "The mock was stopped." };

/** Kinds that run users' code or patterns go to `evaluate`, which runs them where they can be stopped. */
export async function runMock(
  request: MockRequest,
  evaluate: (request: MockRequest) => Promise<MockOutcome>,
  signal: AbortSignal,
): Promise<MockOutcome> {
  const { delayMs } = request.mock;
  if (delayMs && !signal.aborted) await sleep(delayMs, signal);
  if (signal.aborted) return STOPPED;
  return plainAnswer(request) ?? evaluate(request);
}

/** The answer of a kind that runs nothing. */
export function plainAnswer({ mock, earlierCalls }: MockRequest): MockOutcome | undefined {
  if (mock.kind === "sequence") return stepOf(mock, earlierCalls);
  if (mock.kind !== "fixed") return undefined;
  if (!hasContent(mock)) return { kind: "no-answer", reason: "The fixed value is empty." };
  return { kind: "result", content: contentOf(mock) };
}

function stepOf({ sequence = [] }: Mock, earlierCalls: number): MockOutcome {
  const position = Math.min(earlierCalls, sequence.length - 1);
  const step = sequence[position];
  if (!step) return { kind: "no-answer", reason: "The sequence has no steps." };
  const repeated = position < earlierCalls ? ", repeated" : "";
  return { kind: "result", content: contentOf(step), how: `step ${position + 1} of ${sequence.length}${repeated}` };
}
