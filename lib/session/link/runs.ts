import { endOfString } from "@/lib/json/tokens";

// A guess at where a stream repeats itself. Any way of cutting gives the same text back, so this is free to change.

/** Neighbouring frames that differ only in their values. */
export interface Run {
  start: number;
  end: number;
  rows: number;
  /** In order, text that every frame has there, or each frame's own. */
  slots: (string | string[])[];
}

const BLANK_LINE = /\n\r?\n/g;
/** The quote that opens a member's string, or the start of a number or of a list of them. */
const BEFORE_VALUE = /: ?(?:"|(?=-?\d))|\[(?=-?\d)/g;
const NUMBER = /[\d.eE+-]*/y;
const NUMBERS = /[\d.eE+, -]*/y;

/** The runs of two or more frames, in order. */
export function findRuns(text: string): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  let start = 0;
  for (const blankLine of text.matchAll(BLANK_LINE)) {
    const end = blankLine.index + blankLine[0].length;
    const pieces = cutAtValues(text.slice(start, end));
    if (run && hasSameShape(run, pieces)) {
      extend(run, pieces, end);
      if (run.rows === 2) runs.push(run);
    } else {
      run = { start, end, rows: 1, slots: pieces };
    }
    start = end;
  }
  return runs;
}

/** The frame in pieces: its shape at the even positions and its values at the odd ones. */
function cutAtValues(frame: string): string[] {
  const pieces: string[] = [];
  let at = 0;
  const cut = (start: number, end: number): void => {
    pieces.push(frame.slice(at, start), frame.slice(start, end));
    at = end;
  };
  for (BEFORE_VALUE.lastIndex = 0; BEFORE_VALUE.test(frame); BEFORE_VALUE.lastIndex = at) {
    const start = BEFORE_VALUE.lastIndex;
    cut(start, endOfValue(frame, start));
  }
  // Anthropic pads its frames with spaces on either side of the last brace.
  const brace = frame.lastIndexOf("}");
  if (brace >= at) {
    let start = brace;
    while (start > at && frame[start - 1] === " ") start--;
    cut(start, brace);
    let end = brace + 1;
    while (frame[end] === " ") end++;
    cut(brace + 1, end);
  }
  pieces.push(frame.slice(at));
  return pieces;
}

function endOfValue(frame: string, start: number): number {
  const opener = frame[start - 1];
  if (opener === '"') return Math.max(start, endOfString(frame, start - 1) - 1);
  const pattern = opener === "[" ? NUMBERS : NUMBER;
  pattern.lastIndex = start;
  pattern.test(frame);
  return pattern.lastIndex;
}

function hasSameShape({ slots }: Run, pieces: readonly string[]): boolean {
  return slots.length === pieces.length && pieces.every((piece, at) => at % 2 === 1 || piece === slots[at]);
}

function extend(run: Run, pieces: readonly string[], end: number): void {
  for (let at = 1; at < pieces.length; at += 2) {
    const slot = run.slots[at] as string | string[];
    const value = pieces[at] as string;
    if (typeof slot !== "string") slot.push(value);
    else if (slot !== value) run.slots[at] = new Array<string>(run.rows).fill(slot).concat(value);
  }
  run.rows++;
  run.end = end;
}
