export interface Share {
  count: number;
  of: number;
}

interface FisherTest {
  /** Two-sided. */
  p: number;
  /** The least that `p` could have been with these totals. */
  leastP: number;
}

/** Tables that are equally likely can differ in the last digits. */
const TIE = 1 + 1e-7;

/** Fisher's exact test of whether two shares come from one rate. */
export function fisher(a: Share, b: Share): FisherTest {
  const hits = a.count + b.count;
  const fewest = Math.max(0, hits - b.of);
  const most = Math.min(hits, a.of);
  // Each table's odds follow from the last one's, in logarithms because they span hundreds of magnitudes.
  const logOdds = [0];
  for (let count = fewest; count < most; count++) {
    const step = ((a.of - count) * (hits - count)) / ((count + 1) * (b.of - hits + count + 1));
    logOdds.push((logOdds.at(-1) as number) + Math.log(step));
  }
  const peak = logOdds.reduce((highest, value) => Math.max(highest, value));
  const odds = logOdds.map((value) => Math.exp(value - peak));
  const massUpTo = (limit: number): number => odds.reduce((sum, one) => (one <= limit * TIE ? sum + one : sum), 0);
  const all = massUpTo(1);
  const rarest = Math.min(odds[0] as number, odds.at(-1) as number);
  return { p: massUpTo(odds[a.count - fewest] as number) / all, leastP: massUpTo(rarest) / all };
}
