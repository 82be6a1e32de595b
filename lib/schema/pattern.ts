const NEEDLESS_ESCAPE = /^(_|[^\w^$\\.*+?()[\]{}|/])$/u;

/**
 * The validator compiles patterns in Unicode mode, which refuses spellings that Python and plain JavaScript accept:
 * `\_`, `\-`, `[\w-.]` and `(?P<name>…)`. This respells those, and leaves a pattern that compiles as it is.
 */
export function inUnicodeMode(pattern: string): string {
  try {
    new RegExp(pattern, "u");
    return pattern;
  } catch {
    return pattern.replaceAll("(?P<", "(?<").replace(/\\([wds])-|\\(.)/gisu, respell);
  }
}

function respell(found: string, characterClass: string | undefined, escaped = ""): string {
  if (characterClass) return `\\${characterClass}\\x2d`;
  return NEEDLESS_ESCAPE.test(escaped) ? `\\u{${escaped.codePointAt(0)?.toString(16)}}` : found;
}
