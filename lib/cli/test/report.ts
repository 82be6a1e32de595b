import { counted } from "@/lib/schema/wording";
import { ASPECT_NAMES, type CaseResult, type Status, statusOf, totalScores } from "@/lib/trials/expect/case-result";

const MOST_FAILURES = 10;

export interface CaseReport extends CaseResult {
  source: string;
  status: Status;
  reasons: string[];
}

export function reportOn(result: CaseResult, source: string, minPass: number): CaseReport {
  return { ...result, source, status: statusOf(result, minPass), reasons: reasonsOf(result) };
}

/** The commonest first. */
function reasonsOf({ failures, obstacle, runs, planned }: CaseResult): string[] {
  const counts = new Map<string, number>();
  for (const { reasons, count } of failures) {
    for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + count);
  }
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const reasons = sorted.map(([reason, count]) => (runs > 1 ? `${reason} (${counted(count, "run")})` : reason));
  const hidden = runs > 1 ? reasons.splice(MOST_FAILURES).length : 0;
  if (hidden > 0) reasons.push(`And ${counted(hidden, "other reason")}.`);
  if (runs < planned) reasons.push(`Not scored: ${obstacle ?? "the tests were given up before this."}`);
  return reasons;
}

export const countWith = (cases: CaseReport[], wanted: Status): number =>
  cases.filter(({ status }) => status === wanted).length;

export function jsonReport(cases: CaseReport[], error: string | undefined): object {
  return {
    passed: countWith(cases, "passed"),
    failed: countWith(cases, "failed"),
    cases: cases.map(({ id, runs, passes, reasons }) => ({ id, runs, passes, reasons })),
    error,
  };
}

const MARKS: Record<Status, string> = { passed: "pass", failed: "FAIL", unscored: "----" };

export function textReport(cases: CaseReport[]): string[] {
  const started = cases.filter(({ runs, obstacle }) => runs > 0 || obstacle);
  const lines = started.flatMap(({ id, status, runs, planned, passes, reasons }) => [
    `${MARKS[status]}  ${id}${planned > 1 && runs > 0 ? `  ${passes}/${runs}` : ""}`,
    ...reasons.map((reason) => `      ${reason}`),
  ]);
  const scores = totalScores(cases)
    .filter(([, { runs }]) => runs > 0)
    .map(([aspect, { runs, passes }]) => `${ASPECT_NAMES[aspect]} ${passes}/${runs}`);
  const unscored = countWith(cases, "unscored");
  const totals = `${countWith(cases, "passed")} passed, ${countWith(cases, "failed")} failed`;
  return [
    ...lines,
    "",
    ...(scores.length > 0 ? [scores.join(", ")] : []),
    unscored > 0 ? `${totals}, ${unscored} not scored.` : `${totals}.`,
  ];
}
