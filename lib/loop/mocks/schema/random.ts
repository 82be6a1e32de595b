export interface Random {
  /** Both ends are included. */
  int(low: number, high: number): number;
  pick<Choice>(choices: readonly Choice[]): Choice;
}

/** The same seed gives the same numbers in every browser: FNV-1a starts a linear congruential generator. */
export function seededRandom(seed: string): Random {
  let state = 0x811c9dc5;
  for (let at = 0; at < seed.length; at++) state = Math.imul(state ^ seed.charCodeAt(at), 0x01000193);
  const int = (low: number, high: number): number => {
    state = Math.imul(state, 1664525) + 1013904223;
    return low + Math.floor(((state >>> 0) / 2 ** 32) * (high - low + 1));
  };
  return { int, pick: (choices) => choices[int(0, choices.length - 1)] as (typeof choices)[number] };
}
