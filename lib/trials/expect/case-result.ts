import type { Session } from "@/lib/session/types";
import { ASPECTS, type Aspect, type Score } from "../case";

export interface Tally {
  runs: number;
  passes: number;
}

/** Runs that failed for the same reasons, with the first of them. */
export interface FailedRuns {
  reasons: string[];
  count: number;
  session?: Session;
}

/** Only scored runs are counted. */
export interface CaseResult extends Tally {
  id: string;
  /** How many runs were asked for. */
  planned: number;
  scores: Partial<Record<Aspect, Tally>>;
  failures: FailedRuns[];
  /** Why a run could not be scored. */
  obstacle?: string;
}

export function emptyResult(id: string, planned: number): CaseResult {
  return { id, planned, runs: 0, passes: 0, scores: {}, failures: [] };
}

const withRun = (passed: boolean, { runs, passes }: Tally = { runs: 0, passes: 0 }): Tally => ({
  runs: runs + 1,
  passes: passes + Number(passed),
});

export function withScore(result: CaseResult, score: Score, session?: Session): CaseResult {
  const scores = { ...result.scores };
  for (const aspect of ASPECTS) {
    const passed = score.scores[aspect];
    if (passed !== undefined) scores[aspect] = withRun(passed, scores[aspect]);
  }
  const failures = score.passed ? result.failures : withFailure(result.failures, score.reasons, session);
  return { ...result, ...withRun(score.passed, result), scores, failures };
}

function withFailure(failures: FailedRuns[], reasons: string[], session: Session | undefined): FailedRuns[] {
  const alike = failures.find((known) => known.reasons.join() === reasons.join());
  if (!alike) return [...failures, { reasons, count: 1, session }];
  return failures.map((known) => (known === alike ? { ...known, count: known.count + 1 } : known));
}

export type Status = "passed" | "failed" | "unscored";

/** A case with runs missing has failed only if they could not have saved it, and has never passed. */
export function statusOf({ planned, runs, passes }: CaseResult, minPass = 1): Status {
  // Dividing rounds as reading the rate did. Multiplying does not: 0.07 * 100 is more than 7.
  if ((passes + planned - runs) / planned < minPass) return "failed";
  return runs === planned ? "passed" : "unscored";
}

/** Each aspect over all the cases. */
export function totalScores(results: readonly CaseResult[]): [Aspect, Tally][] {
  const sum = (aspect: Aspect, field: keyof Tally): number =>
    results.reduce((total, { scores }) => total + (scores[aspect]?.[field] ?? 0), 0);
  return ASPECTS.map((aspect) => [aspect, { runs: sum(aspect, "runs"), passes: sum(aspect, "passes") }]);
}

export const ASPECT_NAMES: Record<Aspect, string> = {
  tool: "Right tool",
  valid: "Valid arguments",
  values: "Right values",
  outcome: "Outcome",
};
