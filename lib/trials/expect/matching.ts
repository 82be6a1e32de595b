/**
 * Pairs as many as can be paired, each used once, and gives each wanted one's partner among the given. Taking the
 * first that fits would let a loose expectation use up the only call that a strict one accepts.
 */
export function matchOneToOne<Wanted, Given>(
  wanted: readonly Wanted[],
  given: readonly Given[],
  fits: (wanted: Wanted, given: Given) => boolean,
): Map<Wanted, Given> {
  const takenBy = new Map<Given, Wanted>();
  function place(one: Wanted, tried: Set<Given>): boolean {
    const canBeFreed = (candidate: Given): boolean =>
      !tried.has(candidate) && fits(one, candidate) && place(takenBy.get(candidate) as Wanted, tried.add(candidate));
    const partner =
      given.find((candidate) => !takenBy.has(candidate) && fits(one, candidate)) ?? given.find(canBeFreed);
    if (partner !== undefined) takenBy.set(partner, one);
    return partner !== undefined;
  }
  // What a failed search has tried leads nowhere until the pairs change.
  let tried = new Set<Given>();
  for (const one of wanted) if (place(one, tried)) tried = new Set();
  return new Map([...takenBy].map(([partner, one]) => [one, partner]));
}
