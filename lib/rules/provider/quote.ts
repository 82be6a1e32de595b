const LONGEST_QUOTE = 600;

/** A provider's words on one line, between quotation marks. */
export function quote(words: string): string {
  const line = words.trim().slice(0, LONGEST_QUOTE).replace(/\s+/g, " ");
  return `“${line}${words.trim().length > LONGEST_QUOTE ? "…" : ""}”`;
}
