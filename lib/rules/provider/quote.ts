import { clipped } from "@/lib/schema/wording";

const LONGEST_QUOTE = 600;

/** A provider's words on one line, between quotation marks. */
export function quote(words: string): string {
  return `“${clipped(words.trim(), LONGEST_QUOTE).replace(/\s+/g, " ")}”`;
}
