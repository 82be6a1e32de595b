type Table = Record<string, string>;

function byWord(table: Table): Map<string, number> {
  return new Map(
    Object.entries(table).flatMap(([value, words]) => words.split(" ").map((word) => [word, Number(value)])),
  );
}

const COUNTING_WORDS = byWord({
  0: "zero",
  1: "one first",
  2: "two second",
  3: "three third",
  4: "four fourth",
  5: "five fifth",
  6: "six sixth",
  7: "seven seventh",
  8: "eight eighth",
  9: "nine ninth",
  10: "ten tenth",
  11: "eleven",
  12: "twelve",
  13: "thirteen",
  14: "fourteen",
  15: "fifteen",
  16: "sixteen",
  17: "seventeen",
  18: "eighteen",
  19: "nineteen",
  20: "twenty",
  30: "thirty",
  40: "forty",
  50: "fifty",
  60: "sixty",
  70: "seventy",
  80: "eighty",
  90: "ninety",
  0.5: "half",
});

const SCALE_WORDS = byWord({
  12: "dozen",
  100: "hundred",
  1000: "thousand",
  1000000: "million",
  1000000000: "billion",
});

/** Words that stand for a number without being one. */
const IMPLYING_WORDS = byWord({
  0: "none rest origin stop stops midnight mute off",
  0.25: "quarter",
  2: "couple pair both twice double square squared",
  3: "few triple thrice cube cubed",
  4: "quarterly",
  12: "monthly noon",
  52: "weekly",
  365: "daily",
});

/** What a number is multiplied by when the word after it is converted to a neighbouring unit. */
const FACTORS: [units: RegExp, factors: number[]][] = [
  [/^(%|percent|per|pct|cents?|cm|centimet.*)$/, [0.01]],
  [/^([$€£]|dollars?|euros?|usd|eur)$/, [100]],
  [/^(k|km|kg|kw|khz|kilo.*|l|liters?|litres?|grand)$/, [1e3]],
  [/^(m|mn|meters?|metres?|mega.*)$/, [1e6, 100]],
  [/^(b|bn|giga.*)$/, [1e9]],
  [/^(mm|ml|mg|ms|mh|ma|g|grams?|milli.*)$/, [1e-3]],
  [/^([µμ].*|micro.*)$/, [1e-6]],
  [/^(s|secs?|seconds?)$/, [1e3]],
  [/^(mins?|minutes?)$/, [60, 60_000, 1 / 60]],
  [/^(h|hrs?|hours?)$/, [60, 3600]],
  [/^days?$/, [24, 86_400]],
  [/^weeks?$/, [7]],
  [/^months?$/, [30, 1 / 12]],
  [/^years?$/, [12, 365]],
  [/^decades?$/, [10]],
  [/^century$/, [100]],
  [/^(ft|feet|foot)$/, [12]],
];

/** Reads a text's tokens in order, and tells every number that they can be taken to give. */
export class QuantityReader {
  /** The number being read is `total + group`: "two million" is in the total while "three hundred" is the group. */
  private total = 0;
  private group = 0;
  private readonly factors = new Map<string, number[]>();

  constructor(private readonly found: (quantity: number) => void) {}

  readDigits(token: string): void {
    this.total = 0;
    this.group = Number(token.replaceAll(",", ""));
    // The minutes of "09:00" do not give a zero.
    if (token !== "00") this.found(this.group);
    if (!/[.,]/.test(token)) return;
    // "1,200" may be a list, and "3,5" and "1.200" may be European.
    for (const piece of token.split(",")) if (!/^0\d/.test(piece)) this.found(Number(piece));
    if (/^\d+(\.\d{3})*(,\d+)?$/.test(token)) this.found(Number(token.replaceAll(".", "").replace(",", ".")));
  }

  readWord(word: string): void {
    const count = COUNTING_WORDS.get(word);
    const scale = SCALE_WORDS.get(word);
    const amount = this.total + this.group;
    // Without a number, as in "next week", there is one of the unit.
    for (const factor of this.factorsOf(word)) this.found((amount || 1) * factor);
    if (word === "pm") this.found(amount + 12);
    const implied = IMPLYING_WORDS.get(word);
    if (implied !== undefined) this.found(implied);

    if (count !== undefined) {
      this.found(count);
      this.group += count;
    } else if (scale !== undefined) {
      this.group = (this.group || 1) * scale;
      if (scale >= 1000) [this.total, this.group] = [this.total + this.group, 0];
    } else {
      if (!/^(and|an?)$/.test(word)) [this.total, this.group] = [0, 0];
      return;
    }
    this.found(this.total + this.group);
  }

  private factorsOf(word: string): number[] {
    const factors = this.factors.get(word) ?? FACTORS.find(([units]) => units.test(word))?.[1] ?? [];
    this.factors.set(word, factors);
    return factors;
  }
}
