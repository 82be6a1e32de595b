import { useMemo } from "react";
import type { Candidate } from "./candidate";

export interface Filter {
  text: string;
  /** Empty for all. */
  tag: string;
}

/** The positions of the candidates that have the tag, and every word of the text. */
export function useFiltered(candidates: readonly Candidate[], { text, tag }: Filter): number[] {
  const searched = useMemo(
    () => candidates.map(({ name, summary, tags = [] }) => [name, summary, ...tags].join(" ").toLowerCase()),
    [candidates],
  );
  return useMemo(() => {
    const words = text.toLowerCase().split(/\s+/);
    return [...candidates.keys()].filter((position) => {
      const hasTag = tag === "" || candidates[position]?.tags?.includes(tag);
      return hasTag && words.every((word) => searched[position]?.includes(word));
    });
  }, [candidates, searched, text, tag]);
}

/** Each tag with the number of candidates that have it, in alphabetical order. */
export function tagCounts(candidates: readonly Candidate[]): [tag: string, count: number][] {
  const counts = new Map<string, number>();
  for (const { tags } of candidates) for (const tag of new Set(tags)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a.localeCompare(b));
}
