import type { Message } from "../language/message";
import { operationOf } from "../language/numbers";
import { conceptsOf, covers, withConcepts } from "../language/synonyms";
import { isStopWord, stemOf, stemSet, stemsOf, type Word, wordSet } from "../language/words";
import { type Offer, UNMISTAKABLE } from "./offers";
import type { Slot } from "./slots";

const MAX_OFFERS = 40;
const EXACT = UNMISTAKABLE + 2;

const offerOf = (first: Word, last: Word, value: unknown, affinity: number): Offer => ({
  mention: { kind: "option", text: String(value), start: first.start, end: last.end },
  value,
  affinity,
});

interface Option {
  value: string;
  stems: string[];
}

/** Where the message names a value of the slot's enum, in so many words or by a synonym. */
export function optionOffers(slot: Slot, message: Message): Offer[] {
  const values = (slot.shape.options ?? []).filter((option) => typeof option === "string");
  const byOpening = new Map<string, Option[]>();
  for (const value of values) {
    const option = { value, stems: stemsOf(value) };
    for (const term of withConcepts(option.stems.slice(0, 1))) {
      const sharing = byOpening.get(term) ?? [];
      sharing.push(option);
      byOpening.set(term, sharing);
    }
  }
  const offers: Offer[] = [];
  for (const [index, word] of message.words.entries()) {
    if (offers.length >= MAX_OFFERS) break;
    const [exact] = (byOpening.get(word.stem) ?? [])
      .filter(({ stems }) => stems.every((stem, offset) => message.words[index + offset]?.stem === stem))
      .sort((a, b) => b.stems.length - a.stems.length);
    // A concept that several options share, as every currency does, names none of them.
    const [synonym] =
      conceptsOf(word.stem)
        .map((concept) => byOpening.get(concept))
        .find((sharing) => sharing?.length === 1) ?? [];
    if (exact && isMeant(word, exact.value, message)) {
      offers.push(offerOf(word, message.words[index + exact.stems.length - 1] ?? word, exact.value, EXACT));
    } else if (synonym?.stems.length === 1 && isMeant(word, synonym.value, message)) {
      offers.push(offerOf(word, word, synonym.value, UNMISTAKABLE));
    }
  }
  return [...offers, ...operationOffers(values, message)];
}

/** An option such as "in" or "A" is also an everyday word, so it has to be written just so. */
function isMeant(word: Word, option: string, message: Message): boolean {
  if (/['’]/.test(message.text.charAt(word.start - 1)) && word.text.length === 1) return false;
  return !isStopWord(option.toLowerCase()) || word.text === option;
}

/** "12 * 7" names the option "multiply", or "*". It covers no text, which leaves the numbers free. */
function operationOffers(options: string[], message: Message): Offer[] {
  const expression = message.literals.find(({ kind }) => kind === "expression");
  const operation = expression && operationOf(expression.text);
  if (!expression || !operation) return [];
  const terms = withConcepts([stemOf(operation)]);
  terms.delete("~math");
  const value = options.find(
    (option) => covers(terms, stemOf(option.toLowerCase())) || operationOf(`1${option}1`) === operation,
  );
  const mention = { kind: "option", text: operation, start: expression.start, end: expression.start } as const;
  return value === undefined ? [] : [{ mention, value, affinity: UNMISTAKABLE }];
}

const FLAG_PREFIXES = stemSet("is has include with use allow show should enable only");
const SWITCH_NAMES = stemSet("on enabled state power active status value");
const NEGATIONS = wordSet("no not non without don never exclude excluding disable skip");
const ON_WORDS = wordSet("on enable activate true");
const OFF_WORDS = wordSet("off disable deactivate false no");

/** A boolean is true where the message uses its name, and false where it also denies it. */
export function flagOffers(slot: Slot, message: Message): Offer[] {
  if (slot.nameStems.some((stem) => SWITCH_NAMES.has(stem))) {
    const word =
      message.words.find(({ lower }) => OFF_WORDS.has(lower)) ?? message.words.find(({ lower }) => ON_WORDS.has(lower));
    if (word) return [offerOf(word, word, ON_WORDS.has(word.lower), UNMISTAKABLE)];
  }
  const stems = slot.nameStems.filter((stem) => !FLAG_PREFIXES.has(stem) && !isStopWord(stem));
  const adverbs = stems.flatMap((stem) => [`${stem}ly`, `${stem}ely`]);
  const word = message.words.findLast(({ lower, stem }) => stems.includes(stem) || adverbs.includes(lower));
  if (!word) return [];
  const negation = message
    .wordsBefore(word, 3)
    .find((before) => NEGATIONS.has(before.lower) && !/,|\b(?:and|but)\b/.test(message.between(before, word)));
  const isSwitchedOff = OFF_WORDS.has(message.wordsAfter(word, 1)[0]?.lower ?? "");
  return [offerOf(negation ?? word, word, !negation && !isSwitchedOff, UNMISTAKABLE)];
}
