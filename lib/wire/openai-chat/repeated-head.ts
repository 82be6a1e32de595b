import { isObject, tryParse } from "@/lib/json/value";

const CHOICES = '"choices":';

/** Half of each chunk repeats the id, model and fingerprint of the one before, which need not be parsed again. */
export class RepeatedHead {
  private head: string | undefined;

  /** The chunk's JSON without the members before `choices`, when the last chunk began with the same text. */
  strip(json: string): string {
    const { head } = this;
    if (head && json.slice(0, head.length) === head) return `{${CHOICES}${json.slice(head.length)}`;
    const candidate = json.slice(0, json.indexOf(CHOICES) + CHOICES.length);
    // It closes with one brace only if that `choices` is a key at the top level.
    const parsed = tryParse(`${candidate}0}`);
    this.head = candidate.endsWith(CHOICES) && isObject(parsed) && parsed.choices === 0 ? candidate : undefined;
    return json;
  }

  /** The head was not taken in after all, because the rest of its chunk was broken. */
  forget(): void {
    this.head = undefined;
  }
}
