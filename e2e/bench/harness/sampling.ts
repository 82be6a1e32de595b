/** Measures one run after another. TOOLFIDDLE_BENCH_RUNS replaces the usual number of runs. */
export async function repeat<Sample>(usualRuns: number, measure: () => Promise<Sample>): Promise<Sample[]> {
  const setting = process.env.TOOLFIDDLE_BENCH_RUNS;
  const runs = setting ? Number(setting) : usualRuns;
  if (!Number.isInteger(runs) || runs < 1) {
    throw new Error(`TOOLFIDDLE_BENCH_RUNS is "${setting}", which is not a whole number above 0.`);
  }
  const samples: Sample[] = [];
  while (samples.length < runs) samples.push(await measure());
  return samples;
}

export function median<Sample>(samples: Sample[], figureOf: (sample: Sample) => number): number {
  const sorted = samples.map(figureOf).sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}
