import { forEachToken } from "@/lib/json/tokens";

/** Splits text wherever its outermost bracket closes. `rest` is what follows the last of those. */
export function splitAtTopLevel(text: string): { closed: string[]; rest: string } {
  const closed: string[] = [];
  let [depth, start, end] = [0, 0, 0];
  forEachToken(text, (_kind, token) => {
    end += token.length;
    if (token === "{" || token === "[") depth++;
    if ((token === "}" || token === "]") && --depth === 0) {
      closed.push(text.slice(start, end).trim());
      start = end;
    }
  });
  return { closed, rest: text.slice(start).trim() };
}
