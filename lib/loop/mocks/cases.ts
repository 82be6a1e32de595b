import { readCondition } from "@/lib/json/condition";
import type { JsonSource } from "@/lib/json/source";
import { contentOf, hasContent } from "@/lib/session/result-content";
import type { Mock } from "@/lib/session/types";
import type { MockOutcome } from "./mock";

/** The first case that matches answers, and otherwise the fixed value does. */
export function matchCases(mock: Mock, args: JsonSource): MockOutcome {
  for (const [position, mockCase] of (mock.cases ?? []).entries()) {
    const name = `case ${position + 1}`;
    const { matches, problem } = readCondition(mockCase.when);
    if (!matches) return { kind: "failed", message: `The condition of ${name} cannot be read: ${problem}.` };
    if (matches(args)) return { kind: "result", content: contentOf(mockCase), how: name };
  }
  if (hasContent(mock)) return { kind: "result", content: contentOf(mock), how: "no case matched: the fixed value" };
  return { kind: "no-answer", reason: "No case matches these arguments, and there is no fixed value." };
}
