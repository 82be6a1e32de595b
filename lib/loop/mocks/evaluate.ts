import { type JsonSource, parseTyped } from "@/lib/json/source";
import type { Mock } from "@/lib/session/types";
import { matchCases } from "./cases";
import { DEFAULT_SEED, type MockOutcome, type MockRequest } from "./mock";
import { plainAnswer } from "./run-mock";

/** Fetches what a kind needs, so that a slow network does not count against its time limit. */
export async function prepareFor(kind: Mock["kind"]): Promise<void> {
  if (kind === "schema") await import("./schema/seeded-data");
  if (kind === "function") await (await import("./function/run-function")).prepareSandbox();
}

/** Users' patterns can run for ever, so this belongs where it can be stopped. */
export async function evaluateMock(request: MockRequest): Promise<MockOutcome> {
  const plain = plainAnswer(request);
  if (plain) return plain;
  const { source, problem } = parseTyped(request.argumentsText.trim() || "{}");
  if (!source) return { kind: "no-answer", reason: `The arguments are not JSON: ${problem.message}.` };
  return answerArguments(request, source);
}

async function answerArguments(request: MockRequest, args: JsonSource): Promise<MockOutcome> {
  const { mock, outputSchema, earlierCalls } = request;
  if (mock.kind === "schema")
    return (await import("./schema/seeded-data")).seededData(outputSchema, mock.seed ?? DEFAULT_SEED, args);
  if (mock.kind === "function") {
    return (await import("./function/run-function")).runFunction(mock.code ?? "", args, earlierCalls + 1);
  }
  return matchCases(mock, args);
}
