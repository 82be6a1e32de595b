import { endOfString } from "./tokens";
import { tryParse } from "./value";

export const MAX_DEPTH = 500;
export const TOO_DEEP = `JSON is nested more than ${MAX_DEPTH} levels deep, which is the limit`;

/** Checked before anything recursive reads the text. */
export function isTooDeep(text: string): boolean {
  if (text.length <= MAX_DEPTH) return false;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === "}" || character === "]") depth--;
    else if ((character === "{" || character === "[") && ++depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Like `tryParse`, for text that may be embedded in a request: JSON past the limit counts as not JSON. */
export function parseWithinLimit(text: string): unknown {
  return isTooDeep(text) ? undefined : tryParse(text);
}
