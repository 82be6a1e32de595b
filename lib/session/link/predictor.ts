import { SECTION_END } from "./layout";

// Context mixing, as in the PAQ compressors. A link opens only if this predicts exactly what it did when the link was
// made, so nothing here may change, and it avoids Math.exp and Math.log, which engines round differently.

/** Probabilities are whole numbers strictly between 0 and this. */
export const CERTAIN = 65_536;

/** How many of the latest bytes each context looks at. Two more contexts look at the latest words. */
const ORDERS = [0, 1, 2, 3, 5];
const CONTEXTS = ORDERS.length + 2;
/** How many bytes must agree for an earlier place to be taken as a guide. */
const MATCH_ORDERS = [5, 16];
const LONG_MATCH = 15;
/** A context gives two opinions, from its tally and from its history, and a match gives one. */
const OPINIONS = 2 * CONTEXTS + MATCH_ORDERS.length;
const SECTIONS = 4;
/** No match, a short one or a long one. */
const STRENGTHS = 3;

const BUCKET_BITS = 18;
const MATCH_BITS = 18;
const FIRST_WEIGHT = 0.1;
const LEARNING_RATE = 0.005;

/** Log-odds run from -12 to 12 in steps of 1/128. */
const STEPS_PER_UNIT = 128;
const EVEN_ODDS = 12 * STEPS_PER_UNIT;
const PROBABILITY = new Uint16Array(2 * EVEN_ODDS + 1);
const LOG_ODDS = new Float32Array(CERTAIN);
// The odds start at e^-12 and grow by e^(1/128).
for (let step = 0, odds = 6.14421235e-6; step < PROBABILITY.length; step++, odds *= 1.0078430972) {
  PROBABILITY[step] = Math.min(CERTAIN - 1, Math.ceil((CERTAIN * odds) / (1 + odds)));
  LOG_ODDS.fill((step - EVEN_ODDS) / STEPS_PER_UNIT, PROBABILITY[step - 1] ?? 0, (PROBABILITY[step] as number) + 1);
}

/** A tally is a probability and, in its low byte, how many bits that is the average of. Zero is a new tally. */
function tallied(tally: number, bit: number): number {
  const count = tally & 255;
  const before = count === 0 ? CERTAIN / 2 : tally >> 8;
  const after = before + (bit * (CERTAIN - 1) - before) / (count + 1.5);
  return ((after + 0.5) << 8) | Math.min(count + 1, 255);
}

function opinionOf(tally: number): number {
  return tally === 0 ? 0 : (LOG_ODDS[tally >> 8] as number);
}

function hash(state: number, value: number): number {
  return Math.imul(Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + value + 1, 0x9e3779b1);
}

/** Says how likely the next bit is to be 1. Call `predict` and then `learn` for each bit, high bit first. */
export class Predictor {
  private readonly seen: Uint8Array;
  private length = 0;
  private section = 0;
  private word = 0;
  private previousWord = 0;
  /** The bits so far of this byte and of this half byte, each after a leading 1. */
  private partialByte = 1;
  private partialHalf = 1;

  private readonly contexts = new Int32Array(CONTEXTS);
  /** Buckets of 16: the context's hash, then for each `partialHalf` a tally above the last seven bits seen there. */
  private readonly table = new Int32Array(16 << BUCKET_BITS);
  private readonly buckets = new Int32Array(CONTEXTS);

  private readonly latestPlaces = new Int32Array(1 << MATCH_BITS);
  private readonly matches = MATCH_ORDERS.map((order) => ({ order, place: 0, length: 0 }));

  /** What followed each history of a context, and each length of a match. */
  private readonly outcomes = new Int32Array(SECTIONS * OPINIONS * 256);
  private readonly consulted = new Int32Array(CONTEXTS + MATCH_ORDERS.length);

  private readonly opinions = new Float64Array(OPINIONS);
  /** A set for each section, number of familiar contexts and strength of match. */
  private readonly weights = new Float64Array(SECTIONS * (CONTEXTS + 1) * STRENGTHS * OPINIONS).fill(FIRST_WEIGHT);
  private firstWeight = 0;
  private probability = 0;

  constructor(capacity: number) {
    this.seen = new Uint8Array(capacity);
    this.findBuckets();
  }

  predict(): number {
    const { opinions, weights } = this;
    let familiarContexts = 0;
    for (let context = 0; context < CONTEXTS; context++) {
      const entry = this.table[(this.buckets[context] as number) + this.partialHalf] as number;
      if (entry !== 0) familiarContexts++;
      this.consult(context, entry & 255);
      opinions[OPINIONS - 1 - context] = opinionOf(entry >>> 8);
    }
    let matchStrength = 0;
    let opinion = CONTEXTS;
    for (const { place, length } of this.matches) {
      const expected = ((this.seen[place] as number) | 256) >> (Math.clz32(this.partialByte) - 24);
      const agrees = place > 0 && expected >> 1 === this.partialByte;
      this.consult(opinion++, agrees ? 2 * (length + 1) + (expected & 1) : 0);
      if (agrees) matchStrength = Math.max(matchStrength, length === LONG_MATCH ? 2 : 1);
    }

    const first = ((this.section * (CONTEXTS + 1) + familiarContexts) * STRENGTHS + matchStrength) * OPINIONS;
    let logOdds = 0;
    for (let at = 0; at < OPINIONS; at++) logOdds += (opinions[at] as number) * (weights[first + at] as number);
    const step = Math.max(-EVEN_ODDS, Math.min(EVEN_ODDS, Math.floor(logOdds * STEPS_PER_UNIT)));
    this.firstWeight = first;
    this.probability = PROBABILITY[EVEN_ODDS + step] as number;
    return this.probability;
  }

  learn(bit: number): void {
    const { opinions, weights, outcomes, consulted, table, firstWeight } = this;
    const correction = (bit - this.probability / CERTAIN) * LEARNING_RATE;
    for (let at = 0; at < OPINIONS; at++) {
      (weights[firstWeight + at] as number) += correction * (opinions[at] as number);
    }
    for (let at = 0; at < consulted.length; at++) {
      const outcome = consulted[at] as number;
      outcomes[outcome] = tallied(outcomes[outcome] as number, bit);
    }
    for (let context = 0; context < CONTEXTS; context++) {
      const at = (this.buckets[context] as number) + this.partialHalf;
      const entry = table[at] as number;
      const history = (entry & 255 || 1) * 2 + bit;
      table[at] = (tallied(entry >>> 8, bit) << 8) | (history > 255 ? (history & 127) | 128 : history);
    }

    this.partialByte = this.partialByte * 2 + bit;
    this.partialHalf = this.partialHalf * 2 + bit;
    if (this.partialByte > 255) this.finishByte(this.partialByte & 255);
    if (this.partialHalf > 15) this.findBuckets();
  }

  /** State 0 means that the source of this opinion knows nothing. */
  private consult(opinion: number, state: number): void {
    const outcome = (this.section * OPINIONS + opinion) * 256 + state;
    this.consulted[opinion] = outcome;
    this.opinions[opinion] = state === 0 ? 0 : opinionOf(this.outcomes[outcome] as number);
  }

  private findBuckets(): void {
    this.partialHalf = 1;
    for (let context = 0; context < CONTEXTS; context++) {
      const key = hash(this.contexts[context] as number, this.partialByte * CONTEXTS + context);
      const bucket = (key >>> (32 - BUCKET_BITS)) * 16;
      if (this.table[bucket] !== key) {
        this.table.fill(0, bucket, bucket + 16);
        this.table[bucket] = key;
      }
      this.buckets[context] = bucket;
    }
  }

  private finishByte(byte: number): void {
    this.seen[this.length++] = byte;
    this.partialByte = 1;
    if (byte === SECTION_END) this.section = (this.section + 1) % SECTIONS;

    const lowerCase = byte | 0x20;
    const isLetter = lowerCase >= 0x61 && lowerCase <= 0x7a;
    if (!isLetter && this.word !== 0) this.previousWord = this.word;
    this.word = isLetter ? hash(this.word, lowerCase) : 0;
    for (let context = 0; context < ORDERS.length; context++) {
      this.contexts[context] = this.hashOfLatest(ORDERS[context] as number);
    }
    const wordSoFar = hash(this.word + this.section, byte);
    this.contexts[CONTEXTS - 2] = wordSoFar;
    this.contexts[CONTEXTS - 1] = hash(wordSoFar, this.previousWord);

    for (const match of this.matches) {
      const key = this.hashOfLatest(match.order) >>> (32 - MATCH_BITS);
      const held = match.place > 0 && this.seen[match.place] === byte;
      // A match that fails is kept until there is a better one, because frames often differ in one character.
      const onward = match.place > 0 ? match.place + 1 : 0;
      match.place = held ? onward : this.latestPlaces[key] || onward;
      match.length = held ? Math.min(match.length + 1, LONG_MATCH) : 0;
      this.latestPlaces[key] = this.length;
    }
  }

  private hashOfLatest(order: number): number {
    let state = this.section;
    for (let at = Math.max(0, this.length - order); at < this.length; at++)
      state = hash(state, this.seen[at] as number);
    return state;
  }
}
