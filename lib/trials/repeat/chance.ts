import { fisher, type Share } from "./fisher";

const LEVEL = 0.05;

export interface Comparison {
  /** `among-many`: it would stand out alone, but not among all the comparisons that are made. */
  verdict: "same" | "chance" | "among-many" | "more" | "less";
  /** Fisher's, before any correction. */
  p: number;
}

/**
 * Tests each variant's share against its baseline's. Holm's method keeps the risk of any false "more" or "less" in the
 * whole table at 5%. A pair too rare ever to stand out is no risk, and is not counted against the others (Tarone).
 */
export function compareShares(pairs: { baseline: Share; variant: Share }[]): Comparison[] {
  const tests = pairs.map(({ baseline, variant }) => fisher(baseline, variant));
  const contenders = tests.filter(({ leastP }) => leastP <= LEVEL).sort((a, b) => a.p - b.p);
  const firstToFall = contenders.findIndex(({ p }, rank) => p > LEVEL / (contenders.length - rank));
  const standing = new Set(firstToFall === -1 ? contenders : contenders.slice(0, firstToFall));
  return pairs.map(({ baseline, variant }, position): Comparison => {
    const test = tests[position] as (typeof tests)[number];
    const { p } = test;
    const lead = variant.count * baseline.of - baseline.count * variant.of;
    if (lead === 0) return { verdict: "same", p };
    if (standing.has(test)) return { verdict: lead > 0 ? "more" : "less", p };
    return { verdict: p <= LEVEL ? "among-many" : "chance", p };
  });
}
