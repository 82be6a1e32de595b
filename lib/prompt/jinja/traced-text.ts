import type { Source } from "../origins";
import { type Text, text } from "./values";

/** Characters from one source, up to `end`. */
export interface Run {
  end: number;
  source: Source | undefined;
}

/** The result remembers its parts, at a cost that does not grow with their length. */
export function joined(texts: Text[]): Text {
  const parts = texts.filter(({ value }) => value !== "");
  if (parts.length <= 1) return parts[0] ?? text("");
  let whole = "";
  for (const { value } of parts) whole += value;
  return Object.assign(text(whole), { parts });
}

export function runsOf(whole: Text): Run[] {
  const runs: Run[] = [];
  const waiting = [whole];
  let end = 0;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    if (next.parts) {
      for (const part of next.parts.toReversed()) waiting.push(part);
      continue;
    }
    end += next.value.length;
    const last = runs.at(-1);
    if (last && last.source === next.source) last.end = end;
    else runs.push({ end, source: next.source });
  }
  return runs;
}

/** Returns a function that cuts stretches out of `whole`, from left to right, each with its sources. */
export function cutter(whole: Text): (start: number, end: number) => Text {
  const runs = runsOf(whole);
  let position = 0;
  return (start, end) => {
    const parts: Text[] = [];
    for (let at = start; at < end;) {
      const run = runs[position] as Run;
      if (run.end <= at) {
        position++;
        continue;
      }
      parts.push(text(whole.value.slice(at, Math.min(end, run.end)), run.source));
      at = run.end;
    }
    return joined(parts);
  };
}

/** Gives their sources to texts that were made from `whole`, in order: by their place in it, if they stand there. */
export function derived(whole: Text, results: string[]): Text[] {
  if (!whole.parts) return results.map((result) => text(result, whole.source));
  const cut = cutter(whole);
  const fallback = runsOf(whole).find(({ source }) => source)?.source;
  let from = 0;
  return results.map((result) => {
    const start = whole.value.indexOf(result, from);
    if (start === -1) return text(result, fallback);
    from = start + result.length;
    return cut(start, from);
  });
}

export const derivedText = (whole: Text, result: string): Text => derived(whole, [result])[0] as Text;
