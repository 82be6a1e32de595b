// A number that a double would round travels as a marked string, which survives being copied by other libraries.

/** Half of a surrogate pair, which no well-formed text has. */
const MARK = "\ud800";
const MARKED = /"\\ud800(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)"/g;
const MAY_ROUND = /[\d.]{16}|e[+-]?\d{3}/i;

/** `literal` is a JSON number. */
export const numberOrMarked = (literal: string): number | string =>
  MAY_ROUND.test(literal) ? MARK + literal : Number(literal);

/** `JSON.stringify`, with each marked number as it was written. */
export const exactJson = (value: unknown, indent?: number): string =>
  JSON.stringify(value, undefined, indent).replace(MARKED, "$1");
