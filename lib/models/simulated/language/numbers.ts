const SMALL =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety";
const WORD_VALUES = new Map([
  ...SMALL.split(" ").map((word, index) => [word, index] as const),
  ...TENS.split(" ").map((word, index) => [word, (index + 2) * 10] as const),
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 }));

const SCALE = "dozen|hundred|thousand|million|billion";
const NUMBER_WORD = `(?:${[...WORD_VALUES.keys()].join("|")}|${SCALE})\\b`;
const IN_WORDS = String.raw`\b${NUMBER_WORD}(?:(?:[ -]|(?<=hundred|thousand) and )${NUMBER_WORD}){0,8}`;
const IN_DIGITS = String.raw`(?:(?<![\w)])-)?(?<![\d.])(?:\d{1,3}(?:,\d{3}){1,9}(?!\d)|\d+|(?<!\w)(?=\.\d))(?:\.\d+)?(?:e-?\d{1,2})?(?:k\b| (?:${SCALE})\b)?`;

export const NUMBER = new RegExp(`${IN_DIGITS}|${IN_WORDS}`, "gi");

/** A match of `NUMBER` as a JSON number. Plain digits never pass through a double, so none is lost. */
export function numberLiteral(text: string): string {
  const plain = text.toLowerCase().replaceAll(",", "");
  const [, sign, digits, scale] = /^(-?)([\d.]+(?:e-?\d+)?) ?([a-z]+)?$/.exec(plain) ?? [];
  if (digits === undefined) return String(valueOfWords(plain.split(/[ -]/)));
  if (scale) return sign + String(withoutNoise(Number(digits) * (SCALES.get(scale) ?? 1)));
  return sign + digits.replace(/^0+(?=\d)/, "").replace(/^\./, "0.");
}

/** Rounds away what binary arithmetic adds, as in 1.1 × 1000. */
export const withoutNoise = (value: number): number => Number(value.toPrecision(15));

function valueOfWords(words: string[]): number {
  let total = 0;
  let group = 0;
  for (const word of words) {
    const scale = SCALES.get(word);
    group = scale ? (group || 1) * scale : group + (WORD_VALUES.get(word) ?? 0);
    if (scale && scale >= 1000) {
      total += group;
      group = 0;
    }
  }
  return total + group;
}

const OPERAND = String.raw`(?:(?:sqrt|sin|cos|tan|log|ln|abs|exp)?\( ?){0,4}-?\d[\d.,]{0,40}(?<![.,])%?(?: ?\)){0,4}`;
const OPERATORS = Object.entries({
  plus: "+",
  minus: "-",
  times: "*",
  "multiplied by": "*",
  "divided by": "/",
  "to the power of": "^",
});
const OPERATOR = String.raw` ?(?:\*\*|[-+*/^×÷x]|(?<=% )of|${OPERATORS.map(([words]) => words).join("|")}) ?`;

export const EXPRESSION = new RegExp(
  String.raw`(?<![\w.-])(?:${OPERAND}(?:${OPERATOR}${OPERAND}){1,100}|sqrt\([\d.]{1,40}\))`,
  "gi",
);

/** A match of `EXPRESSION` in symbols that a calculator reads. */
export function inSymbols(expression: string): string {
  let symbols = expression.toLowerCase();
  for (const [words, symbol] of OPERATORS) symbols = symbols.replaceAll(words, symbol);
  return symbols
    .replace(/×|(?<!e)x/g, "*")
    .replaceAll("÷", "/")
    .replaceAll("% of", " / 100 *")
    .replace(/,(?=\d{3})/g, "");
}

const OPERATION_NAMES: Record<string, string> = {
  "+": "add",
  "-": "subtract",
  "*": "multiply",
  "/": "divide",
  "^": "power",
};

/** The verb for an expression's first operator. */
export function operationOf(expression: string): string | undefined {
  const [, symbol = ""] = /[\d)] ?([-+*/^])/.exec(inSymbols(expression)) ?? [];
  return OPERATION_NAMES[symbol];
}
