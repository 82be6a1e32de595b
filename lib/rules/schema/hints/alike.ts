import { quoted } from "../../sentences";
import { SEARCH } from "../examples";
import type { ListSubject, SchemaRule, ToolReport, ToolSummary } from "../subject";
import { isVague } from "./description";
import { tellingWords } from "./words";

/** The share of all their words that two descriptions have in common. */
const ALIKE_FROM = 0.8;
/** A tool is compared only with the latest few that share one of its rarest words, which keeps the time linear. */
const RARE_WORDS = 3;
const LATEST_FEW = 5;

interface Reading extends ToolSummary {
  tool: number;
  words: Set<string>;
  nameWords: Set<string>;
}

const inRepository = (thing: string): object => ({
  name: `create_${thing}`,
  description: `Create a new ${thing} in one of the signed-in user's own repositories, and return its address and number.`,
});

export const alike: SchemaRule<ListSubject> = {
  id: "schema/alike",
  severity: "hint",
  explanation:
    "A model tells tools apart by their descriptions, so two that read alike get picked almost at random. Say in each when to use it and not the other, or merge them.",
  examples: {
    passing: [{ tools: [inRepository("issue"), inRepository("branch")] }],
    failing: [{ tools: [SEARCH, { name: "lookup", description: "Finds a help article" }] }],
  },
  find({ tools }) {
    const readings = tools.flatMap((summary, tool): Reading[] => {
      if (!summary || isVague(summary.name, summary.description)) return [];
      return [{ ...summary, tool, words: tellingWords(summary.description), nameWords: tellingWords(summary.name) }];
    });
    const rarestOf = rarestWordsAmong(readings);
    const earlierByWord = new Map<string, Reading[]>();
    return readings.flatMap((reading): ToolReport[] => {
      const rarest = rarestOf(reading);
      const twin = rarest.flatMap((word) => earlierByWord.get(word) ?? []).find((other) => readAlike(reading, other));
      for (const word of rarest)
        earlierByWord.set(word, [...(earlierByWord.get(word) ?? []), reading].slice(-LATEST_FEW));
      if (!twin) return [];
      const message = `${quoted(reading.name)} reads like ${quoted(twin.name)}, so the model may pick either. Say when to use each.`;
      return [{ message, tool: reading.tool, path: [...reading.bodyPath, "description"] }];
    });
  },
};

function rarestWordsAmong(readings: Reading[]): (reading: Reading) => string[] {
  const counts = new Map<string, number>();
  for (const { words } of readings) for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const countOf = (word: string): number => counts.get(word) ?? 0;
  return ({ words }) =>
    [...words]
      .filter((word) => countOf(word) > 1)
      .sort((a, b) => countOf(a) - countOf(b) || (a < b ? -1 : 1))
      .slice(0, RARE_WORDS);
}

function readAlike(one: Reading, other: Reading): boolean {
  if (one.name === other.name) return false;
  const shared = [...one.words].filter((word) => other.words.has(word)).length;
  const isSimilar = shared >= ALIKE_FROM * (one.words.size + other.words.size - shared);
  return isSimilar && !(isSetApart(one, other) && isSetApart(other, one));
}

/** Siblings differ in just the word that matters, and it is in their names too. */
const isSetApart = ({ words, nameWords }: Reading, other: Reading): boolean =>
  [...nameWords].some((word) => words.has(word) && !other.words.has(word));
