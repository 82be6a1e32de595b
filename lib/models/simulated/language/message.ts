import { countLeading } from "@/lib/json/search";
import type { Span } from "@/lib/json/span";
import { findLiterals, type Mention } from "./literals";
import { conceptsOf, covers, isGeneric } from "./synonyms";
import { isStopWord, type Word, wordSet, wordsIn } from "./words";

/** In a long paste the request is at the start or the end, so only that many mentions from each are weighed. */
const MENTIONS_PER_END = 60;
const CONTENT_KINDS = wordSet("quoted speech sql");
const NAME_PARTICLES = wordSet("of de del da la van von upon");

/** A user's text with its words and literals found once, however many tools are tried on it. */
export class Message {
  readonly words: Word[];
  readonly literals: Mention[];
  /** The words that are not part of a literal. */
  readonly plainWords: Word[];
  private readonly content: Uint8Array;

  constructor(readonly text: string) {
    const { literals, rest } = findLiterals(text);
    this.words = wordsIn(text);
    this.literals = literals;
    this.plainWords = wordsIn(rest);
    this.content = new Uint8Array(text.length);
    for (const { kind, start, end } of literals) {
      // A colon after a word or two, as in "Question: …", opens the request itself.
      const isPreamble = kind === "speech" && text.charAt(start) === ":" && this.firstWordFrom(start) < 3;
      if (CONTENT_KINDS.has(kind) && !isPreamble) this.content.fill(1, start, end);
    }
  }

  /** Whether this offset is in text to be passed on, such as a quotation, rather than in the request around it. */
  isContent(offset: number): boolean {
    return this.content[offset] === 1;
  }

  /** Everything that could be a value, in order. Words of the tool's own `vocabulary` are not values. */
  mentions(vocabulary: Set<string>): Mention[] {
    const all = [...this.literals, ...this.namesAndPhrases(vocabulary)].sort((a, b) => a.start - b.start);
    if (all.length <= 2 * MENTIONS_PER_END) return all;
    return [...all.slice(0, MENTIONS_PER_END), ...all.slice(-MENTIONS_PER_END)];
  }

  /** Nearest first. */
  wordsBefore({ start }: Span, count: number): Word[] {
    const index = this.firstWordFrom(start);
    return this.words.slice(Math.max(0, index - count), index).reverse();
  }

  wordsAfter({ end }: Span, count: number): Word[] {
    const index = this.firstWordFrom(end);
    return this.words.slice(index, index + count);
  }

  wordsWithin({ start, end }: Span): Word[] {
    return this.words.slice(this.firstWordFrom(start), this.firstWordFrom(end));
  }

  between(left: Span, right: Span): string {
    return this.text.slice(left.end, right.start);
  }

  private firstWordFrom(offset: number): number {
    return countLeading(this.words.length, (position) => (this.words[position] as Word).start < offset);
  }

  private namesAndPhrases(vocabulary: Set<string>): Mention[] {
    const runs: Omit<Mention, "text">[] = [];
    for (const word of this.plainWords) {
      const kind = this.kindOf(word, vocabulary);
      if (!kind) continue;
      const run = runs.at(-1);
      const gap = run ? this.between(run, word) : "";
      const continuesName = run?.kind === "name" && kind === "name" && NAME_PARTICLES.has(gap.trim());
      if (run && (continuesName || (run.kind === kind && /^(?:[ '’-]| & )$/.test(gap)))) run.end = word.end;
      else runs.push({ kind, start: word.start, end: word.end });
    }
    return runs
      .filter((run) => !this.wordsWithin(run).every(({ stem }) => vocabulary.has(stem)))
      .map((run) => ({ ...run, text: this.text.slice(run.start, run.end) }));
  }

  private kindOf(word: Word, vocabulary: Set<string>): "name" | "phrase" | undefined {
    const isOrdinary = isStopWord(word.lower) || isGeneric(word.stem) || covers(vocabulary, word.stem);
    if (!/^\p{Lu}/u.test(word.text)) return isOrdinary || NAME_PARTICLES.has(word.lower) ? undefined : "phrase";
    if (word.text === "I") return undefined;
    const opensSentence = /(?:^|[.!?\n])\s*$/.test(this.text.slice(Math.max(0, word.start - 3), word.start));
    if (!opensSentence) return "name";
    // Any word has a capital here, so it takes more to make a name: a second capital, or a list.
    if (isOrdinary || conceptsOf(word.stem).length > 0) return undefined;
    const isAcronym = /^.\p{Lu}/u.test(word.text);
    const leadsOn = /^(?: \p{Lu}|,)/u.test(this.text.slice(word.end, word.end + 2));
    return isAcronym || leadsOn ? "name" : "phrase";
  }
}
