import { useEffect, useRef, useState } from "react";
import { evaluateInWorker } from "@/lib/browser/workers/mock-client";
import { toolChecker } from "@/lib/browser/workers/tool-checker";
import type { MockOutcome, MockRequest } from "@/lib/loop/mocks/mock";
import { runMock } from "@/lib/loop/mocks/run-mock";
import type { ResultVerdict } from "@/lib/rules/verdict";

export interface Trial {
  request: MockRequest;
  outcome: MockOutcome;
  verdict?: ResultVerdict;
  /** Why the result could not be checked. */
  checkProblem?: string;
}

interface Trials {
  latest?: Trial;
  isRunning: boolean;
  start(request: MockRequest): Promise<MockOutcome>;
  stop(): void;
  clear(): void;
}

/** Runs a mock as the loop would, and checks its result. Leaving the tab stops it. */
export function useTrial(): Trials {
  const [latest, setLatest] = useState<Trial>();
  const [isRunning, setRunning] = useState(false);
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  const start = async (request: MockRequest): Promise<MockOutcome> => {
    running.current = new AbortController();
    const { signal } = running.current;
    setRunning(true);
    const outcome = await runMock(request, (handed) => evaluateInWorker(handed, signal), signal);
    setLatest({ request, outcome, ...(await checkResult(outcome, request)) });
    setRunning(false);
    return outcome;
  };
  return { latest, isRunning, start, stop: () => running.current?.abort(), clear: () => setLatest(undefined) };
}

async function checkResult(outcome: MockOutcome, { outputSchema }: MockRequest): Promise<Partial<Trial>> {
  if (outcome.kind !== "result") return {};
  const { text, isError } = outcome.content;
  try {
    return { verdict: await toolChecker.check("result", { text, isError, outputSchema }) };
  } catch (error) {
    return { checkProblem: (error as Error).message };
  }
}
