import { isTooDeep } from "./depth";
import { forEachToken } from "./tokens";

const INDENT = "  ";

/** Lays out valid JSON over lines. Only the white space between tokens changes. */
export function indentJson(text: string): string {
  if (isTooDeep(text)) return text;
  const pieces: string[] = [];
  const lineBreaks: string[] = [];
  let depth = 0;
  let justOpened = false;
  const breakLine = (): void => {
    lineBreaks[depth] ??= `\n${INDENT.repeat(depth)}`;
    pieces.push(lineBreaks[depth] as string);
  };
  forEachToken(text, (kind, token) => {
    if (kind === "space") return;
    const closes = token === "}" || token === "]";
    if (closes) depth = Math.max(0, depth - 1);
    if (closes !== justOpened) breakLine();
    pieces.push(token === ":" ? ": " : token);
    justOpened = token === "{" || token === "[";
    if (justOpened) depth++;
    if (token === ",") breakLine();
  });
  return pieces.join("");
}
