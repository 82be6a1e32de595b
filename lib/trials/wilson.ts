export interface Interval {
  low: number;
  high: number;
}

/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;

/** The 95% Wilson score interval of a rate, from 0 to 1. With no runs, any rate is possible. */
export function wilson(passes: number, runs: number): Interval {
  if (runs === 0) return { low: 0, high: 1 };
  const centre = (passes + Z ** 2 / 2) / (runs + Z ** 2);
  const reach = (Z * Math.sqrt((passes * (runs - passes)) / runs + Z ** 2 / 4)) / (runs + Z ** 2);
  // Rounding would leave the ends a hair away from 0 and 1.
  return { low: passes === 0 ? 0 : centre - reach, high: passes === runs ? 1 : centre + reach };
}
