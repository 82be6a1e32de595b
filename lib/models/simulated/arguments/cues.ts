import type { Mention } from "../language/literals";
import type { Message } from "../language/message";
import { covers } from "../language/synonyms";
import { isStopWord, stemSet, type Word, wordSet } from "../language/words";
import type { Role, Slot } from "./slots";

const NAMED_BEFORE = 4;
/** In "3 adults 2 children" each number belongs to the plural after it, not to the word before it. */
const COUNTED_AFTER = 5;
const NAMED_AFTER = 3.5;
const INTRODUCED = 3;
const DESCRIBED = 1.5;
const SUITS_ROLE = 1;
const SYNONYM_WEIGHT = 0.7;

/** Words that introduce a value, and the parameter names that they point to. */
const INTRODUCERS = [
  ["from between since", "from origin source src start begin departure base min"],
  ["to into until till", "to destination dest dst target end recipient arrival new max"],
  ["under below less most within cheaper", "max maximum limit budget"],
  ["over above more least", "min minimum"],
  ["top first last latest", "limit count max top n k num"],
  ["called named titled", "name title subject"],
  ["for", "people party guest duration"],
].map(([words = "", names = ""]) => ({ words: wordSet(words), names: stemSet(names) }));

const ROLE_PREPOSITIONS: Partial<Record<Role, Set<string>>> = {
  place: wordSet("in at near"),
  region: wordSet("in"),
  person: wordSet("with to by"),
};

const SKIPPED = wordSet("the a an than");
const SIGN_WORDS: Record<string, string> = { $: "dollar", "€": "dollar", "£": "dollar", "%": "percent", "#": "id" };

/** The words around a mention that can say which parameter it is meant for. Nearest come first. */
export interface Surroundings {
  introducer: string;
  before: Word[];
  after: Word[];
  /** The word that a sign such as "%" stands for. */
  sign?: string;
}

export function surroundingsOf(mention: Mention, message: Message): Surroundings {
  const nearby = message.wordsBefore(mention, 5);
  const before = whileInClause(nearby, (word) => message.between(word, mention));
  const after = whileInClause(message.wordsAfter(mention, 2), (word) => message.between(mention, word));
  return {
    introducer: before.find(({ lower }) => !SKIPPED.has(lower))?.lower ?? "",
    before: before.filter(({ lower }) => !isStopWord(lower) || lower === before[0]?.lower).slice(0, 2),
    after: after[0] && isStopWord(after[0].lower) ? [] : after,
    sign: SIGN_WORDS[message.text.charAt(mention.start - 1)] ?? SIGN_WORDS[message.text.charAt(mention.end)],
  };
}

function whileInClause(words: Word[], gapTo: (word: Word) => string): Word[] {
  const end = words.findIndex((word) => /[,;.!?\d]|\band\b/.test(gapTo(word)) || /^\d/.test(word.text));
  return end === -1 ? words : words.slice(0, end);
}

/** How strongly the surroundings point to this slot; 0 if they do not. */
export function cueStrength(slot: Slot, mention: Mention, { introducer, before, after, sign }: Surroundings): number {
  const pointing = (stem: string, named: number): number => {
    if (slot.nameStems.includes(stem)) return named;
    if (mention.kind === "number" && covers(slot.nameTerms, stem)) return named * SYNONYM_WEIGHT;
    return slot.contextTerms.has(stem) ? DESCRIBED : 0;
  };
  const afterWeight = (word: Word): number =>
    mention.kind === "number" && word.lower.endsWith("s") ? COUNTED_AFTER : NAMED_AFTER;
  const isIntroduced = INTRODUCERS.some(
    ({ words, names }) => words.has(introducer) && slot.pathStems.some((stem) => names.has(stem)),
  );
  const byWord = Math.max(
    sign ? pointing(sign, NAMED_AFTER) : 0,
    ...before.map((word, distance) => pointing(word.stem, NAMED_BEFORE) / (distance + 1)),
    ...after.map((word, distance) => pointing(word.stem, afterWeight(word)) / (distance + 1)),
  );
  return byWord + (isIntroduced ? INTRODUCED : 0) + (ROLE_PREPOSITIONS[slot.role]?.has(introducer) ? SUITS_ROLE : 0);
}
