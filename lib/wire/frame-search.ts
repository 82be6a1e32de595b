import type { Part, Trace } from "./reading";
import { keyedParts, type PartKey, textOfPart } from "./replay";
import { piecesOf } from "./trace";

export interface TracedParts {
  parts: Part[];
  traces: Map<PartKey, Trace | undefined>;
}

/** The frames that hold these words in any case, or that spell them out between them. */
export function searchFrames(frames: readonly string[], words: string, traced: TracedParts | undefined): number[] {
  const literal = RegExp.escape(words);
  const inFrame = new RegExp(literal, "i");
  const isFound = frames.map((frame) => inFrame.test(frame));
  for (const [key, part] of keyedParts(traced?.parts ?? [])) {
    const trace = traced?.traces.get(key);
    if (!trace) continue;
    for (const { index: start, 0: found } of textOfPart(part).matchAll(new RegExp(literal, "gi"))) {
      for (const frame of piecesOf(trace, { start, end: start + found.length }).keys()) isFound[frame] = true;
    }
  }
  return [...frames.keys()].filter((position) => isFound[position]);
}
