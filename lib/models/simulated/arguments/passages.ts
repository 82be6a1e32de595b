import type { Span } from "@/lib/json/span";
import type { Message } from "../language/message";
import { covers, isGeneric } from "../language/synonyms";
import { isStopWord, stemSet, type Word, wordSet } from "../language/words";
import type { Role, Slot } from "./slots";

const ROLE_LABELS: Partial<Record<Role, Set<string>>> = {
  title: stemSet("titled called named subject"),
  body: stemSet("saying body because"),
};
const LEAD_INS = wordSet("for about on of to is that me the a an with and in");
const DANGLING = wordSet(`
  for about on of to from in into at by with and or the a an my please
  under over below above top first last than less more between until`);
const QUESTION = /^(?:how|what|why|who|when|where|which|is|are|does|do|did)\b/i;

/**
 * The stretch of the message that is left for a free-text slot: what follows its label ("subject …"), or else the
 * longest stretch that no other value has taken, without the words that only ask for the tool.
 */
export function passageFor(
  slot: Slot,
  rivals: Slot[],
  message: Message,
  taken: Span[],
  vocabulary: Set<string>,
): Span | undefined {
  const stretches = freeStretches(message, taken);
  for (const words of stretches) {
    const opensClause = slot.role === "body" && words[0]?.lower === "that";
    const label = opensClause ? 0 : words.findIndex((word) => isLabel(slot, word) && !namesTool(word, vocabulary));
    if (label === -1) continue;
    const rest = words.slice(label + 1);
    const next = rest.findIndex((word) => rivals.some((rival) => isLabel(rival, word)));
    const passage = trimmed(next === -1 ? rest : rest.slice(0, next), ({ lower }) => /^(?:is|of|as)$/.test(lower));
    if (passage) return passage;
  }
  if (!slot.required && slot.role !== "query") return undefined;
  const asks = (word: Word): boolean => isGeneric(word.stem) || covers(vocabulary, word.stem);
  const passages = stretches.flatMap((words) => unlabelled(words, slot, message, asks) ?? []);
  return passages.sort((a, b) => b.end - b.start - (a.end - a.start))[0];
}

const isLabel = (slot: Slot, { stem }: Word): boolean =>
  slot.nameStems.at(-1) === stem || ROLE_LABELS[slot.role]?.has(stem) === true;

/** In "send a message to Ann", "message" asks for the tool and labels nothing. */
const namesTool = ({ stem }: Word, vocabulary: Set<string>): boolean => vocabulary.has(stem);

function unlabelled(words: Word[], slot: Slot, message: Message, asks: (word: Word) => boolean): Span | undefined {
  const isFiller = (word: Word): boolean => isStopWord(word.lower) || asks(word);
  if (words.every(isFiller)) return undefined;
  const isWholeQuestion = slot.role === "query" && words[0] === message.words[0] && QUESTION.test(message.text);
  const content = words.findIndex((word) => !isFiller(word));
  const lastAsking = words.slice(0, content).findLastIndex(asks);
  if (isWholeQuestion && lastAsking === -1) return trimmed(words, () => false);
  if (lastAsking === -1) return trimmed(words, ({ lower }) => LEAD_INS.has(lower) || DANGLING.has(lower));
  // "Remind me to buy milk": the request ends at its first "to", "for" or "about", even if "buy" could ask for it too.
  const firstAsking = words.findIndex(asks);
  const hinge = words.findIndex(
    ({ lower }, index) => index > firstAsking && index < content && /^(?:to|for|about)$/.test(lower),
  );
  return trimmed(words.slice((hinge === -1 ? lastAsking : hinge) + 1), ({ lower }) => LEAD_INS.has(lower), asks);
}

function trimmed(words: Word[], isLeadIn: (word: Word) => boolean, asks?: (word: Word) => boolean): Span | undefined {
  let last = words.findLastIndex((word) => !DANGLING.has(word.lower));
  // A closing "in the docs" or "to my list" names the tool.
  const bare = words.findLastIndex((word) => !DANGLING.has(word.lower) && !asks?.(word));
  if (bare < last && DANGLING.has(words[bare + 1]?.lower ?? "")) last = bare;
  const kept = words.slice(0, last + 1);
  const first = kept.find((word) => !isLeadIn(word));
  return first && { start: first.start, end: (kept.at(-1) ?? first).end };
}

function freeStretches(message: Message, taken: Span[]): Word[][] {
  const stretches: Word[][] = [];
  let start = 0;
  for (const span of taken.toSorted((a, b) => a.start - b.start)) {
    stretches.push(message.wordsWithin({ start, end: span.start }));
    start = Math.max(start, span.end);
  }
  return [...stretches, message.wordsWithin({ start, end: message.text.length })];
}
