import * as fc from "fast-check";
import { test } from "vitest";

const { TOOLFIDDLE_SEED = "1", TOOLFIDDLE_RUNS_FACTOR = "1" } = process.env;
const factor = Number(TOOLFIDDLE_RUNS_FACTOR);

/** A test that holds for generated values. They are the same on every run, unless the environment asks for others. */
export function property<Value>(
  name: string,
  runs: number,
  values: fc.Arbitrary<Value>,
  holds: (value: Value) => void | Promise<void>,
): void {
  const options = { seed: Number(TOOLFIDDLE_SEED), numRuns: runs * factor, includeErrorInReport: true };
  const check = fc.property(values, (value) => holds(value));
  test(name, { timeout: 60_000 * factor }, () => fc.assert(check, options));
}
