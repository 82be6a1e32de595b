import { structuredPatch } from "diff";
import { sharedEnds } from "@/lib/json/span";
import { diffTexts, type Stretch } from "./text-diff";

interface DiffLine {
  sign: " " | "-" | "+";
  /** In the text that has the line. */
  number: number;
  stretches: Stretch[];
}

const CONTEXT_LINES = 3;
const MOST_EDITS = 2000;

/** The changed lines with a few around them. Where lines are replaced one for one, the words that differ are marked. */
export function diffLines(before: string, after: string): DiffLine[][] {
  const patch = structuredPatch("", "", before, after, "", "", { context: CONTEXT_LINES, maxEditLength: MOST_EDITS });
  if (!patch) {
    const number = before.slice(0, sharedEnds(before, after).start).split("\n").length;
    const [left, right] = diffTexts(before, after);
    return [
      [
        { sign: "-", number, stretches: left },
        { sign: "+", number, stretches: right },
      ],
    ];
  }
  return patch.hunks.map(({ lines, oldStart, newStart }) => {
    const numbers = { "-": oldStart, "+": newStart };
    const real = fromOpeningBracket(lines.filter((line) => !line.startsWith("\\")));
    const textsOf = (sign: string): string[] => real.filter((line) => line[0] === sign).map((line) => line.slice(1));
    const [removed, added] = [textsOf("-"), textsOf("+")];
    const pairs =
      removed.length === added.length ? removed.map((line, position) => diffTexts(line, added[position] ?? "")) : [];
    const seen = { "-": 0, "+": 0 };
    return real.map((line): DiffLine => {
      const sign = line[0] as DiffLine["sign"];
      const [whole] = diffTexts(line.slice(1), line.slice(1));
      if (sign !== " ") {
        const marked = pairs[seen[sign]++]?.[sign === "-" ? 0 : 1];
        return { sign, number: numbers[sign]++, stretches: marked ?? [{ kind: "same", text: line.slice(1) }] };
      }
      numbers["-"]++;
      return { sign, number: numbers["+"]++, stretches: whole };
    });
  });
}

/** An item added before another begins like it, and a diff then shows the other's bracket as the new one. */
function fromOpeningBracket(lines: string[]): string[] {
  const slid = [...lines];
  for (let before = 0; before < slid.length - 1; before++) {
    const [context = "", sign = " "] = [slid[before], slid[before + 1]?.[0]];
    if (context[0] !== " " || sign === " " || !/[{[]\s*$/.test(context)) continue;
    let last = before + 1;
    while (slid[last + 1]?.[0] === sign) last++;
    const changed = sign + context.slice(1);
    if (slid[last] === changed) [slid[before], slid[last]] = [changed, context];
  }
  return slid;
}
