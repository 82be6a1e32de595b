const UNSCORED: [category: RegExp, why: string][] = [
  [/multi_turn/, "a multi-turn case, which is scored by running the leaderboard's Python classes"],
  [/^(memory|web_search)/, "an agentic case, which is scored by running the leaderboard's Python classes"],
  [/(^|_)java$/, "a Java case, whose arguments are scored as Java source"],
  [/(^|_)javascript$/, "a JavaScript case, whose arguments are scored as JavaScript source"],
  [/^(exec_|rest$|sql$|chatable$)/, "of a category that the leaderboard has retired"],
];

/** `live_simple` for `live_simple_12-4-0`. */
export function categoryOf(id: string): string {
  return id.replace(/_\d.*$/s, "");
}

/** What the case is, if its category has rules that Toolfiddle does not apply. */
export function whyUnscored(id: string): string | undefined {
  return UNSCORED.find(([category]) => category.test(categoryOf(id)))?.[1];
}

/** What a category expects that has no answers. */
export function expectedByCategory(id: string): "no-call" | "any-call" | undefined {
  if (/irrelevance/i.test(id)) return "no-call";
  return /relevance/i.test(id) ? "any-call" : undefined;
}
