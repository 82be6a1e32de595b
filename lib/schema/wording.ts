import type { JsonPath } from "@/lib/json/source";

/** "a", "a or b", "a, b or c". Past `most`, the rest are counted. */
export function listOf(words: string[], conjunction: "and" | "or", most = Number.POSITIVE_INFINITY): string {
  const shown = words.length > most ? [...words.slice(0, most), `${words.length - most} more`] : words;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}

export const formatCount = (count: number): string => count.toLocaleString("en");
export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
export const asCode = (name: string): string => `\`${name}\``;
/** One of our own sentences, for a place that cannot show code, such as a tooltip or a note. */
export const withoutBackticks = (sentence: string): string => sentence.replaceAll("`", "");

/** `stops[1].city` */
export function pathText(path: JsonPath): string {
  const steps = path.map((step) => (/^[a-z_$][\w$]*$/i.test(String(step)) ? `.${step}` : `[${JSON.stringify(step)}]`));
  return steps.join("").replace(/^\./, "");
}

/** `length` characters from `start`, with an ellipsis where more is left out. Half of an emoji becomes U+FFFD. */
export function clipped(text: string, length: number, start = 0): string {
  const before = start > 0 ? "…" : "";
  const after = text.length > start + length ? "…" : "";
  const kept = text.slice(start, start + length).toWellFormed();
  return before + (after ? kept.trimEnd() : kept) + after;
}
