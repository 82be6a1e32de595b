/** Rounding never turns "rarely" into 0%, or "nearly always" into 100%. */
export function percentage(rate: number): string {
  const isNearAnEnd = (rate > 0 && rate < 0.01) || (rate > 0.99 && rate < 1);
  return isNearAnEnd ? Math.min(99.9, Math.max(0.1, 100 * rate)).toFixed(1) : String(Math.round(100 * rate));
}
