import { formatCount } from "@/lib/schema/wording";
import { OVERSIZED_FROM, type ResultRule } from "./subject";

/** Keys, signatures and cursors are shorter. */
const SHORTEST_BLOB = 4_000;
/** Lines of wrapped base64 have 60 characters or more. Words and paths break sooner. */
const LINE_WRAP = /(?=[\\\r\n])(?<=[\w+/-]{60})(?:(?:\\r)?\\n|\r?\n)/g;
const LONG_RUN = /(?<![\w+/-])[\w+/-]{60}[\w+/-]*/g;
const SAMPLE_LENGTH = 2_000;
const FEWEST_SYMBOLS = 24;
const SIGNATURES = { iVBORw0KGgo: "a PNG image", "/9j/": "a JPEG image", R0lGOD: "a GIF image", JVBERi0: "a PDF file" };

const BLOCK_BYTES = 300;
const BLOCK = btoa(String.fromCharCode(...Array.from({ length: BLOCK_BYTES }, (_, at) => (at * 7) % 256)));
const blob = (bytes: number): string => BLOCK.repeat(Math.ceil(bytes / BLOCK_BYTES));
const result = (text: string): { text: string; isError: boolean } => ({ text, isError: false });

export const base64: ResultRule = {
  id: "result/base64",
  severity: "warning",
  explanation:
    "A model cannot see an image or read a file that is sent as base64 text, yet pays for every character on every later request. Send it as an image or file part, or store it and return a reference.",
  examples: {
    passing: [
      result(`{"cursor":"${blob(600)}"}`),
      result("0123456789abcdef".repeat(500)),
      result("Sunny/mild-day_1\n".repeat(500)),
    ],
    failing: [
      result(`{"screenshot":"data:image/png;base64,iVBORw0KGgoA${blob(6_000)}"}`),
      result(blob(90_000)),
      result(JSON.stringify({ file: blob(6_000).replace(/.{76}/g, "$&\r\n") })),
    ],
  },
  find({ text }) {
    const found = base64In(text);
    if (!found) return [];
    const kind = Object.entries(SIGNATURES).find(([opening]) => found.first.startsWith(opening))?.[1];
    const size = `${formatCount(found.length)} characters of base64${kind ? ` (${kind})` : ""}`;
    const message = `The result holds ${size} as text, which costs many tokens and tells the model nothing. Send an image or file part, or a reference.`;
    return [{ message }];
  },
};

/** Undefined if there is none, or if the result would be oversized even without it. */
export function base64In(text: string): { length: number; first: string } | undefined {
  if (text.length < SHORTEST_BLOB) return undefined;
  const unwrapped = text.replaceAll("\\/", "/").replace(LINE_WRAP, "");
  const blobs = (unwrapped.match(LONG_RUN) ?? []).filter((run) => run.length >= SHORTEST_BLOB && looksEncoded(run));
  const length = blobs.reduce((sum, run) => sum + run.length, 0);
  const [first] = blobs;
  return first && unwrapped.length - length < OVERSIZED_FROM ? { length, first } : undefined;
}

/** Unlike hex, DNA or a protein, it has many symbols, of both cases. */
function looksEncoded(run: string): boolean {
  const sample = run.slice(0, SAMPLE_LENGTH);
  return new Set(sample).size >= FEWEST_SYMBOLS && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(sample));
}
