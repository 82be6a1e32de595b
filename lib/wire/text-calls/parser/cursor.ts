/** A read that pauses, by yielding, whenever it needs text that has not come yet. */
export type Read<Result> = Generator<void, Result, void>;

/** Literal texts to look for. Of two that start at one place, the longer counts. */
export class Markers {
  readonly list: string[];
  readonly pattern: RegExp;
  readonly longest: number;

  constructor(...markers: string[]) {
    this.list = markers.toSorted((a, b) => b.length - a.length);
    this.pattern = new RegExp(this.list.map(RegExp.escape).join("|"), "g");
    this.longest = this.list[0]?.length ?? 0;
  }

  couldGrowFrom(text: string): boolean {
    return this.list.some((marker) => marker.length > text.length && marker.startsWith(text));
  }
}

const SPACE = /\s*/y;

/** Reads text that is still arriving. It never goes back, and what it reads does not depend on where pieces end. */
export class Cursor {
  /** How many characters have been read. */
  offset = 0;
  hasEnded = false;
  private buffer = "";
  private at = 0;
  private passed = "";

  push(text: string): void {
    this.buffer = this.buffer.slice(this.at) + text;
    this.at = 0;
  }

  /** What has been read since this was last called. */
  flush(): string {
    const { passed } = this;
    this.passed = "";
    return passed;
  }

  take(length: number): string {
    const text = this.buffer.slice(this.at, this.at + length);
    this.at += text.length;
    this.offset += text.length;
    this.passed += text;
    return text;
  }

  /** Reads up to the next marker, or as far as it is sure that none starts. */
  advanceTo(markers: Markers): { text: string; marker?: string } {
    const { buffer } = this;
    markers.pattern.lastIndex = this.at;
    const found = markers.pattern.exec(buffer);
    const end = found?.index ?? buffer.length;
    const nearEnd = Math.max(this.at, buffer.length - markers.longest);
    for (let start = nearEnd; !this.hasEnded && start <= end && start < buffer.length; start++) {
      if (markers.couldGrowFrom(buffer.slice(start))) return { text: this.take(start - this.at) };
    }
    return { text: this.take(end - this.at), marker: found?.[0] };
  }

  /** The marker is left unread. There is none at the end of the text. */
  *takeUntil(markers: Markers): Read<{ text: string; marker?: string }> {
    let text = "";
    while (true) {
      const { text: piece, marker } = this.advanceTo(markers);
      text += piece;
      if (marker !== undefined || this.hasEnded) return { text, marker };
      yield;
    }
  }

  /** `run` is a sticky pattern for any number of one class of characters. */
  *takeRun(run: RegExp): Read<string> {
    let text = "";
    while (true) {
      run.lastIndex = this.at;
      text += this.take(run.exec(this.buffer)?.[0].length ?? 0);
      if (this.at < this.buffer.length || this.hasEnded) return text;
      yield;
    }
  }

  *lookAhead(length: number): Read<string> {
    while (this.buffer.length - this.at < length && !this.hasEnded) yield;
    return this.buffer.slice(this.at, this.at + length);
  }

  *isAt(literal: string): Read<boolean> {
    while (true) {
      const ahead = this.buffer.slice(this.at, this.at + literal.length);
      if (ahead === literal) return true;
      if (this.hasEnded || !literal.startsWith(ahead)) return false;
      yield;
    }
  }

  /** The next character that is not white space, left unread. Empty at the end of the text. */
  *peek(): Read<string> {
    yield* this.takeRun(SPACE);
    return this.buffer.charAt(this.at);
  }

  /** Reads white space, and then the first of these that follows it. */
  *skip(...literals: string[]): Read<boolean> {
    yield* this.peek();
    for (const literal of literals) {
      if (!(yield* this.isAt(literal))) continue;
      this.take(literal.length);
      return true;
    }
    return false;
  }
}
