import { MAX_DEPTH, TOO_DEEP } from "@/lib/json/depth";
import type { Span } from "@/lib/json/span";
import { type Mark, markAt, ODD_SPACES } from "./marks";
import { endOfQuoted } from "./strings";

export interface OpenBracket {
  start: number;
  closer: string;
  /** Where its latest entry begins. */
  entryStart: number;
}

/** How far a value reaches, found from its brackets and quotes alone, so that a parser is given nothing else. */
export interface Outline extends Span {
  marks: Mark[];
  /** Why it is not one whole value, at its `end`. */
  fault?: string;
  /** What was open where the text stopped short. */
  unclosed?: { brackets: OpenBracket[]; string?: { start: number; quote: string }; isFirstLine: boolean };
}

const SYNTAX = /"""|'''|```|["'`\n#()[\]{},<…]|\/[/*]|\.\.\.|=>|[\w$]+/;
const TOKEN = new RegExp(`${SYNTAX.source}|[${ODD_SPACES}]`, "g");
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

/** `stopsAt` is asked once, if the value is still open at the end of its first line. */
export function outlineOf(text: string, start: number, stopsAt: (lineEnd: number) => boolean): Outline {
  const marks: Mark[] = [];
  const brackets: OpenBracket[] = [];
  let isFirstLine = true;
  const stopped = (end: number, string?: { start: number; quote: string }): Outline => {
    const fault = string ? "a string is not closed" : `a closing ${brackets.at(-1)?.closer} is expected`;
    return { start, end, marks, fault, unclosed: { brackets, string, isFirstLine } };
  };
  for (let at = start; ;) {
    const found = matchAt(TOKEN, text, at);
    if (!found || found[0] === "```") return stopped(found?.index ?? text.length);
    const { 0: token, index } = found;
    const innermost = brackets.at(-1);
    at = index + token.length;
    if (/^["'`]/.test(token)) {
      const { end, isClosed } = endOfQuoted(text, at, token);
      if (!isClosed) return stopped(end, { start: index, quote: token });
      at = end;
    } else if (token === ",") {
      if (innermost) innermost.entryStart = at;
    } else if (token === "\n") {
      if (isFirstLine && stopsAt(index)) return stopped(index);
      isFirstLine = false;
    } else if (token === "#" || token === "//") {
      at = indexOrEnd(text, "\n", at);
    } else if (token === "/*") {
      at = indexOrEnd(text, "*/", at) + 2;
    } else if (")]}".includes(token)) {
      if (token !== innermost?.closer)
        return { start, end: index, marks, fault: `a closing ${innermost?.closer} is expected` };
      brackets.pop();
      if (brackets.length === 0) return { start, end: at, marks };
    } else {
      const mark = index > start ? markAt(text, index) : undefined;
      if (mark) marks.push(mark);
      else if (Object.hasOwn(CLOSERS, token))
        brackets.push({ start: index, closer: CLOSERS[token] as string, entryStart: at });
      if (brackets.length > MAX_DEPTH) return { start, end: index, marks, fault: TOO_DEEP };
      at = mark?.end ?? at;
    }
  }
}

/** `pattern` is sticky or global. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

export function indexOrEnd(text: string, sought: string, from: number): number {
  const found = text.indexOf(sought, from);
  return found === -1 ? text.length : found;
}
