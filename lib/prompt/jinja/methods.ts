import type { Arguments } from "./arguments";
import { pythonText } from "./python-text";
import { cutter, derivedText, joined } from "./traced-text";
import { type Dict, integer, itemsIn, list, none, pairsIn, type Text, text, type Value } from "./values";

// The methods that the library lacks, or has without some of their arguments.

/** Python's white space, which is not JavaScript's. */
const SPACES =
  "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000";

export function stripped(whole: Text, characters = SPACES, side?: "start" | "end"): Text {
  const { value } = whole;
  let start = 0;
  let end = value.length;
  while (side !== "end" && start < end && characters.includes(value.charAt(start))) start++;
  while (side !== "start" && start < end && characters.includes(value.charAt(end - 1))) end--;
  return cutter(whole)(start, end);
}

export function replaced(whole: Text, args: Arguments): Text {
  const sought = args.string(0, "old") ?? "";
  const replacement = args.string(1, "new") ?? "";
  const count = Number(args.get(2, "count")?.value ?? -1);
  const kept = sought === "" ? ["", ...whole.value, ""] : whole.value.split(sought);
  const replacements = count < 0 ? kept.length - 1 : Math.min(count, kept.length - 1);
  args.budget.payForValues(kept.length);
  args.budget.payForText(whole.value.length + replacements * (replacement.length - sought.length));
  const [head, tail] = [kept.slice(0, replacements + 1), kept.slice(replacements + 1)];
  if (!whole.parts) return text([head.join(replacement), ...tail].join(sought), whole.source);

  const cut = cutter(whole);
  const parts: Text[] = [];
  let at = 0;
  for (const piece of head.slice(0, -1)) {
    parts.push(cut(at, at + piece.length), text(replacement, args.get(1, "new")?.source));
    at += piece.length + sought.length;
  }
  return joined([...parts, cut(at, whole.value.length)]);
}

export function joinedWith(separator: Text, items: Value[], { budget }: Arguments): Text {
  budget.payForValues(items.length);
  return joined(items.flatMap((item, at) => [at > 0 ? separator : text(""), pythonText(item, budget)]));
}

/** Fills the places that `pattern` finds. `fill` gets each one's match. */
export function filled(whole: Text, pattern: RegExp, fill: (place: RegExpExecArray) => Text): Text {
  const cut = cutter(whole);
  const parts: Text[] = [];
  let at = 0;
  for (const place of whole.value.matchAll(pattern)) {
    parts.push(cut(at, place.index), fill(place));
    at = place.index + place[0].length;
  }
  return joined([...parts, cut(at, whole.value.length)]);
}

function formatted(whole: Text, args: Arguments): Text {
  let next = 0;
  return filled(whole, /\{\{|\}\}|\{(\w*)\}/g, ([place, name]) => {
    if (name === undefined) return text(place.charAt(0));
    const value = args.named.get(name) ?? args.positional[name === "" ? next++ : Number(name)];
    if (!value) throw new Error(`\`format\` has no value for \`${place}\``);
    return pythonText(value, args.budget);
  });
}

export const TEXT_METHODS = new Map<string, (self: Text, args: Arguments) => Value>([
  ["strip", (self, args) => stripped(self, args.string(0))],
  ["lstrip", (self, args) => stripped(self, args.string(0), "start")],
  ["rstrip", (self, args) => stripped(self, args.string(0), "end")],
  ["replace", replaced],
  ["format", formatted],
  ["join", (self, args) => joinedWith(self, itemsIn(args.get(0) ?? none()), args)],
  ["find", (self, args) => integer(self.value.indexOf(args.string(0) ?? ""))],
  ["count", (self, args) => integer(self.value.split(args.string(0) ?? "").length - 1)],
  ["capitalize", (self) => derivedText(self, self.value.charAt(0).toUpperCase() + self.value.slice(1).toLowerCase())],
]);

export const DICT_METHODS = new Map<string, (self: Dict, args: Arguments) => Value>([
  ["items", pairsIn],
  ["keys", (self) => list(itemsIn(self))],
  ["values", (self) => list([...self.value.values()])],
  ["get", (self, args) => self.value.get(args.get(0)?.value as string) ?? args.positional[1] ?? none()],
]);
