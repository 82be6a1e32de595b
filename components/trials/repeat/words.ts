import { percentage } from "@/lib/trials/percentage";
import type { Comparison } from "@/lib/trials/repeat/chance";
import type { Cell } from "@/lib/trials/repeat/tally";

export const seriesName = (position: number): string => (position === 0 ? "Baseline" : `Variant ${position}`);

export const rateWords = ({ count, of }: Cell): string => `${percentage(count / of)}%`;
export const intervalWords = ({ interval }: Cell): string =>
  `${percentage(interval.low)}–${percentage(interval.high)}%`;
export const pWords = ({ p }: Comparison): string => (p < 0.001 ? "p < 0.001" : `p = ${p.toPrecision(2)}`);

export const VERDICTS: Record<Comparison["verdict"], string> = {
  same: "same rate",
  chance: "could be chance",
  "among-many": "could be chance among so many rows",
  more: "more, beyond chance",
  less: "fewer, beyond chance",
};

export const standsOut = (comparison?: Comparison): boolean =>
  comparison?.verdict === "more" || comparison?.verdict === "less";

/** How a variant's share of answers without an error compares with the baseline's. */
export function verdictSentence(baseline: Cell, variant: Cell, differsElsewhere: boolean): string | undefined {
  const { comparison } = variant;
  if (!comparison) return undefined;
  const elsewhere = differsElsewhere && !standsOut(comparison) ? " Other rows differ beyond chance." : "";
  if (comparison.verdict === "same") return `No error in ${rateWords(variant)}, as in the baseline.${elsewhere}`;
  const rates = `No error in ${rateWords(variant)}, against ${rateWords(baseline)}.`;
  if (standsOut(comparison)) return `${rates} That is unlikely to be chance (${pWords(comparison)}).`;
  return `${rates} That ${VERDICTS[comparison.verdict]} (${pWords(comparison)}).${elsewhere}`;
}
