import { alternativesOf, isOmission } from "@/lib/import/bfcl/accepted-calls";
import { canonicalJson } from "@/lib/json/canonical";
import type { JsonSource } from "@/lib/json/source";

function comparableString(text: string): string {
  return text
    .replace(/[ ,./\-_*^]/g, "")
    .toLowerCase()
    .replaceAll("'", '"');
}

export function isAccepted(value: JsonSource, alternatives: JsonSource[]): boolean {
  return alternatives.some((accepted) => matches(value, accepted));
}

function matches(value: JsonSource, accepted: JsonSource): boolean {
  // The leaderboard's checker takes an empty list for a list that is left out.
  if (value.type === "array" && isOmission(accepted)) return value.items.length === 0;
  if (value.type !== accepted.type) return false;
  if (value.type === "array") return listMatches(value.items, accepted.items);
  if (value.type === "object") return differingKey(value, accepted) === undefined;
  if (value.type === "string") return comparableString(value.string ?? "") === comparableString(accepted.string ?? "");
  return canonicalJson(value) === canonicalJson(accepted);
}

function listMatches(items: JsonSource[], accepted: JsonSource[]): boolean {
  return items.length === accepted.length && items.every((item, at) => matches(item, accepted[at] as JsonSource));
}

/** The first key that is not expected, has another value, or is missing and may not be. */
export function differingKey(value: JsonSource, accepted: JsonSource): string | undefined {
  const given = new Map(value.members);
  const wanted = new Map(accepted.members.map(([key, values]) => [key, alternativesOf(values)]));
  return [...given.keys(), ...wanted.keys()].find((key) => {
    const member = given.get(key);
    const alternatives = wanted.get(key) ?? [];
    return member ? !isAccepted(member, alternatives) : !alternatives.some(isOmission);
  });
}
