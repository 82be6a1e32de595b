const MODULUS = 2 ** 31 - 1;
const MULTIPLIER = 48_271;

/** Gives a whole number from `lowest` to `highest`. */
export type Random = (lowest: number, highest: number) => number;

/** The same sequence every time, so that every run measures the same input. */
export function seededRandom(): Random {
  let state = 1;
  return (lowest, highest) => {
    state = (state * MULTIPLIER) % MODULUS;
    return lowest + Math.floor((state / MODULUS) * (highest - lowest + 1));
  };
}
