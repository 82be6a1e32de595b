import { QuantityReader } from "./quantities";

const TOKEN = /(?:\d+(?:[.,]\d+){0,20}|(?<![\p{L}\d])\.\d+)(?:e[+-]?\d{1,3}\b)?|\p{L}+|[%$€£]/gu;
const STEM_LENGTH = 4;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const TIME_WORD =
  /^(?:today|tomorrow|tonight|yesterday|now|ago|noon|midnight|morning|afternoon|evening|[ap]m|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:minute|hour|day|week|weekend|month|quarter|year)s?|(?:19|20)\d\d)$/;

/** Lower-case words and numbers, without accents. */
export function tokensOf(text: string): string[] {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(TOKEN) ?? [];
}

export const isNumeral = (token: string): boolean => /^[\d.]/.test(token);

/** Not Latin, and more than a symbol such as π. */
export const isInOtherScript = (text: string): boolean => /[^\P{L}\p{Script=Latin}]{2}/u.test(text);

/** Drops the sign, and the noise of binary arithmetic, as in 1.1 × 1000. */
const normalised = (value: number): number => Math.abs(Number.isInteger(value) ? value : Number(value.toPrecision(12)));

/** What some texts mention, for looking up in constant time. They are read when first asked about. */
export class Mentions {
  private readonly stems = new Set<string>();
  private readonly numbers = new Set<number>();
  private speaksOfTime = false;
  private usesOtherScript = false;

  constructor(private unread: string[] = []) {}

  add(text: string): void {
    this.unread.push(text);
  }

  /** Words match by their beginning, so "Italian" is a source for "Italy". */
  hasWord(word: string): boolean {
    return this.read().stems.has(stemOf(word));
  }

  hasNumber(value: number): boolean {
    return this.read().numbers.has(normalised(value));
  }

  get hasTime(): boolean {
    return this.read().speaksOfTime;
  }

  get hasOtherScript(): boolean {
    return this.read().usesOtherScript;
  }

  private read(): this {
    if (this.unread.length === 0) return this;
    for (const text of this.unread) this.readText(text);
    this.unread = [];
    return this;
  }

  private readText(text: string): void {
    const quantities = new QuantityReader((quantity) => this.numbers.add(normalised(quantity)));
    // Results are often JSON, where a line break would glue an "n" to the next word.
    const plain = text.replace(/\\u([\da-f]{4})|\\[nrt]/gi, (_, code?: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : " ",
    );
    for (const token of tokensOf(plain)) {
      this.speaksOfTime ||= TIME_WORD.test(token);
      if (isNumeral(token)) {
        quantities.readDigits(token);
        continue;
      }
      this.usesOtherScript ||= isInOtherScript(token);
      quantities.readWord(token);
      this.stems.add(stemOf(token));
      const month = token.length < 3 ? -1 : MONTHS.findIndex((name) => name.startsWith(token));
      if (month === -1) continue;
      this.numbers.add(month + 1);
      this.speaksOfTime = true;
    }
  }
}

const stemOf = (word: string): string => word.replace(/s$/, "").slice(0, STEM_LENGTH);
