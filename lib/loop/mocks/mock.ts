import { canonicalText } from "@/lib/json/canonical";
import { type JsonSource, parseTyped } from "@/lib/json/source";
import { contentOf, hasContent } from "@/lib/session/result-content";
import type { Mock, ResultContent } from "@/lib/session/types";

export interface MockRequest {
  mock: Mock;
  argumentsText: string;
  outputSchema?: string;
  /** How often this mock has already answered on the branch. */
  earlierCalls: number;
}

export type MockOutcome = (
  | { kind: "result"; content: ResultContent /** Such as "case 2" or "step 1 of 3". */; how?: string }
  | { kind: "no-answer"; reason: string }
  | { kind: "failed"; message: string }
) & { /** What a function printed. */ logs?: string[] };

export const DEFAULT_SEED = 1;
export const EMPTY_MOCK: Mock = { kind: "fixed", text: "", isError: false };

/** Whether the kind in use has something to answer with. */
export function hasMock(mock: Mock | undefined): boolean {
  switch (mock?.kind) {
    case undefined:
      return false;
    case "fixed":
      return hasContent(mock);
    case "cases":
      return Boolean(mock.cases?.length) || hasContent(mock);
    case "sequence":
      return Boolean(mock.sequence?.length);
    case "schema":
      return true;
    case "function":
      return Boolean(mock.code?.trim());
  }
}

/** Switches to cases, and puts first one that answers these arguments and no others. */
export function withCase(mock: Mock | undefined, argumentsText: string, content: ResultContent): Mock {
  const { source } = parseTyped(argumentsText.trim() || "{}");
  if (!source) throw new Error("A case is matched on arguments, and these are not JSON.");
  const when = exactCondition(source);
  const wanted = canonicalText(when);
  const others = (mock?.cases ?? []).filter((other) => canonicalText(other.when) !== wanted);
  return { ...(mock ?? EMPTY_MOCK), kind: "cases", cases: [{ when, ...contentOf(content) }, ...others] };
}

/** Without `$eq`, calls with more arguments would match too, and a key that begins with `$` would be an operator. */
const exactCondition = (source: JsonSource): string => `{"$eq": ${source.compact}}`;
