import type { Finding, Severity } from "./finding";

/** What is said of a rule in the page and in docs/rules.md. */
export interface RuleEntry {
  /** `group/name` */
  id: string;
  /** The gravest that it reports. */
  severity: Severity;
  /** Why it happens and what to do, in up to three sentences. */
  explanation: string;
  /** The providers that it holds for, in words. Unset, it holds for all. */
  appliesTo?: string;
  /** Where a provider's behaviour is known from, and when that was read (`2027-01-02`). */
  source?: { title: string; date: string };
}

export interface Rule<Subject, Example, Extra = unknown> extends RuleEntry {
  examples: { passing: Example[]; failing: [Example, ...Example[]] };
  find(subject: Subject): (Report & Extra)[];
}

/** A finding as a rule reports it. The severity is the rule's own, unless it is given. */
export type Report = Omit<Finding, "rule" | "severity"> & { severity?: Severity };

export function applyRules<Subject, Extra>(
  rules: Rule<Subject, unknown, Extra>[],
  subject: Subject,
): (Finding & Extra)[] {
  return rules.flatMap(({ id, severity, find }) =>
    find(subject).map((report) => ({ ...report, rule: id, severity: report.severity ?? severity })),
  );
}
