/** Room for the largest session's tools and several large results. */
const MOST_CHARACTERS = 40_000_000;
/** What an entry costs beside its text, so that many short ones fill it too. */
const ENTRY_CHARACTERS = 50;

/** Remembers a count for each text. It starts afresh when full. */
export class TextCache {
  private readonly counts = new Map<string, number>();
  private characters = 0;

  get(text: string, count: () => number): number {
    const known = this.counts.get(text);
    if (known !== undefined) return known;
    if (this.characters > MOST_CHARACTERS) {
      this.counts.clear();
      this.characters = 0;
    }
    const counted = count();
    // A slice would keep the whole request alive in memory.
    this.counts.set(structuredClone(text), counted);
    this.characters += text.length + ENTRY_CHARACTERS;
    return counted;
  }
}
