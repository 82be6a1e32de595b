import { canonicalJson } from "@/lib/json/canonical";
import type { JsonPath, JsonSource } from "@/lib/json/source";
import { sharedEnds } from "@/lib/json/span";
import { clipped, pathText } from "@/lib/schema/wording";
import { MASK } from "@/lib/session/secrets";

export interface Difference {
  path: JsonPath;
  /** Undefined on the side that lacks it. */
  given: JsonSource | undefined;
  recorded: JsonSource | undefined;
}

const CONTEXT_BEFORE = 30;
const EXCERPT_LENGTH = 160;

/** Where two values differ, in the order of the given one. Spacing, escapes and the order of keys do not count. */
export function* differences(
  given: JsonSource | undefined,
  recorded: JsonSource | undefined,
  path: JsonPath = [],
): Generator<Difference> {
  if (!given || !recorded || given.type !== recorded.type) yield { path, given, recorded };
  else if (given.text === recorded.text) return;
  else if (given.type === "object" || given.type === "array") {
    const [ours, theirs] = [childrenOf(given), childrenOf(recorded)];
    for (const key of new Set([...ours.keys(), ...theirs.keys()]))
      yield* differences(ours.get(key), theirs.get(key), [...path, key]);
  } else if (!saysTheSame(given, recorded)) yield { path, given, recorded };
}

/** A long string is not written out again, since one request is held against every recorded one. */
function saysTheSame(given: JsonSource, recorded: JsonSource): boolean {
  const [ours, theirs] = [given.string, recorded.string];
  if (ours === undefined || theirs === undefined) return canonicalJson(given) === canonicalJson(recorded);
  return ours === theirs || fitsMasked(ours, theirs);
}

function childrenOf(value: JsonSource): Map<string | number, JsonSource> {
  return new Map<string | number, JsonSource>(value.type === "array" ? value.items.entries() : value.members);
}

/** A secret that was masked can be any text. */
function fitsMasked(given: string, recorded: string): boolean {
  const [first = "", ...others] = recorded.split(MASK);
  const last = others.pop();
  if (last === undefined || !given.startsWith(first)) return false;
  let end = first.length;
  for (const piece of others) {
    const start = given.indexOf(piece, end);
    if (start === -1) return false;
    end = start + piece.length;
  }
  return given.slice(end).endsWith(last);
}

export function differenceWords({ path, given, recorded }: Difference): string {
  const [ours = "", theirs = ""] = [given?.compact, recorded?.compact];
  const from = Math.max(0, sharedEnds(ours, theirs).start - CONTEXT_BEFORE);
  const excerpt = (text: string): string => (text ? clipped(text, EXCERPT_LENGTH, from) : "nothing");
  return `At ${pathText(path) || "the top"}, this request has ${excerpt(ours)} and the recorded one has ${excerpt(theirs)}.`;
}
