import type { Mock } from "@/lib/session/types";
import { evaluateMock } from "./evaluate";
import { EMPTY_MOCK, type MockOutcome, type MockRequest } from "./mock";
import { runMock } from "./run-mock";

export function answer(
  mock: Partial<Mock>,
  request: Partial<MockRequest> = {},
  signal = new AbortController().signal,
): Promise<MockOutcome> {
  const whole = { mock: { ...EMPTY_MOCK, ...mock }, argumentsText: "{}", earlierCalls: 0, ...request };
  return runMock(whole, evaluateMock, signal);
}

export function textOf(outcome: MockOutcome): string {
  if (outcome.kind !== "result") throw new Error(JSON.stringify(outcome));
  return outcome.content.text;
}
