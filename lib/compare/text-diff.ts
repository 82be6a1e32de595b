import { diffWordsWithSpace } from "diff";
import { sharedEnds } from "@/lib/json/span";

export interface Stretch {
  kind: "same" | "changed" | "skipped";
  text: string;
}

const CONTEXT = 80;
const LONGEST_CHANGE = 1200;
/** Past these, everything from the first difference to the last counts as one. */
const LONGEST_DIFFED = 20_000;
const MOST_EDITS = 400;

/** Each text, with what the other lacks marked and long equal stretches left out. */
export function diffTexts(left: string, right: string): [Stretch[], Stretch[]] {
  const fits = left.length + right.length <= 2 * LONGEST_DIFFED;
  const changes = (fits && diffWordsWithSpace(left, right, { maxEditLength: MOST_EDITS })) || oneChange(left, right);
  const side = (isOthers: (change: Change) => boolean): Stretch[] =>
    changes
      .filter((change) => !isOthers(change) && change.value !== "")
      .flatMap(({ value, added, removed }) =>
        added || removed ? shortened("changed", value, LONGEST_CHANGE / 2) : shortened("same", value, CONTEXT),
      );
  return [side(({ added }) => added === true), side(({ removed }) => removed === true)];
}

interface Change {
  value: string;
  added?: boolean;
  removed?: boolean;
}

function oneChange(left: string, right: string): Change[] {
  const { start, end } = sharedEnds(left, right);
  return [
    { value: left.slice(0, start) },
    { value: left.slice(start, left.length - end), removed: true },
    { value: right.slice(start, right.length - end), added: true },
    { value: left.slice(left.length - end) },
  ];
}

function shortened(kind: "same" | "changed", text: string, kept: number): Stretch[] {
  if (text.length <= 3 * kept) return [{ kind, text }];
  return [
    { kind, text: text.slice(0, kept) },
    { kind: "skipped", text: text.slice(kept, -kept) },
    { kind, text: text.slice(-kept) },
  ];
}
