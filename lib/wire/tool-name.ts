/** The longest name that every format accepts. */
export const SAFE_NAME_LENGTH = 64;

/** ASCII letters, digits, `_` and `-`, with no digit or `-` first. A name that is already so stays as it is. */
export function safeName(name: string): string {
  const withoutAccents = name.normalize("NFD").replace(/\p{M}/gu, "");
  return withoutAccents
    .replace(/[^\w-]+/g, "_")
    .replace(/^[\d-]/, "_$&")
    .slice(0, SAFE_NAME_LENGTH);
}

/** A name for each wanted one that every format accepts, and that is neither taken nor given twice. */
export function legalNames(wanted: readonly string[], taken: Iterable<string>): string[] {
  const used = new Set(taken);
  // Good names are set aside first, so that a mended or numbered one never takes theirs.
  const isKept = wanted.map((name) => {
    const isGood = name !== "" && name === safeName(name) && !used.has(name);
    if (isGood) used.add(name);
    return isGood;
  });
  const lastNumbers = new Map<string, number>();
  return wanted.map((name, position) => {
    if (isKept[position]) return name;
    const safe = safeName(name);
    const stem = /[a-z\d]/i.test(safe) ? safe : "tool";
    let number = lastNumbers.get(stem) ?? 1;
    while (used.has(numbered(stem, number))) number++;
    lastNumbers.set(stem, number);
    used.add(numbered(stem, number));
    return numbered(stem, number);
  });
}

function numbered(stem: string, number: number): string {
  const suffix = number === 1 ? "" : `_${number}`;
  return stem.slice(0, SAFE_NAME_LENGTH - suffix.length) + suffix;
}

/** What Anthropic takes as the name of a parameter. The others take more, in JSON Schema. */
export const ANTHROPIC_PROPERTY_NAME = /^[\w.-]{1,64}$/;

/** `filter_state` for `filter[state]`. Empty if nothing of the name is left. */
export function safePropertyName(name: string): string {
  return safeName((name.match(/\w+/g) ?? []).join("_"));
}
