import { categoryOf } from "@/lib/import/bfcl/category";
import { formatCount } from "@/lib/schema/wording";
import type { CaseResult, Tally } from "../expect/case-result";
import { percentage } from "../percentage";
import { wilson } from "../wilson";
import { RULES } from "./fault";

interface Summary {
  total: Tally;
  categories: [name: string, Tally][];
  /** How many failed runs broke each rule, the commonest first. A run can break several. */
  rules: [words: string, count: number][];
}

/** Of the runs that were scored. */
export function summarise(results: Iterable<CaseResult>): Summary {
  const total = { runs: 0, passes: 0 };
  const categories = new Map<string, Tally>();
  const rules = new Map<string, number>();
  for (const { id, runs, passes, failures } of results) {
    if (runs === 0) continue;
    const category = categories.get(categoryOf(id)) ?? { runs: 0, passes: 0 };
    categories.set(categoryOf(id), category);
    for (const tally of [total, category]) {
      tally.runs += runs;
      tally.passes += passes;
    }
    for (const { reasons, count } of failures) {
      const broken = Object.values(RULES).filter(({ words }) => reasons.some((reason) => reason.startsWith(words)));
      for (const { words } of broken) rules.set(words, (rules.get(words) ?? 0) + count);
    }
  }
  return { total, categories: [...categories], rules: [...rules].sort(([, a], [, b]) => b - a) };
}

/** `31 of 40, 78% (95% interval 62–88%)` */
export function scoreWords({ runs, passes }: Tally): string {
  const { low, high } = wilson(passes, runs);
  return `${formatCount(passes)} of ${formatCount(runs)}, ${percentage(passes / runs)}% (95% interval ${percentage(low)}–${percentage(high)}%)`;
}
