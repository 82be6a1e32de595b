export interface Member {
  /** The key's span, quotes included. */
  keyStart: number;
  keyEnd: number;
  /** Undefined until the colon has come. */
  valueStart?: number;
  /** Undefined while the value is still arriving. */
  valueEnd?: number;
}

/** Finds the top-level members of an object while its text grows. Each character is looked at once. */
export class MemberScanner {
  readonly members: Member[] = [];
  /** The text has turned out not to be one JSON object. */
  isIrregular = false;
  private scanned = "";
  private depth = 0;
  private inString = false;
  private escaped = false;
  private closed = false;
  private open: Member | undefined;

  /** Whether `text` only adds to what has been scanned. */
  isContinuedBy(text: string): boolean {
    return text.startsWith(this.scanned);
  }

  advance(text: string): void {
    for (let at = this.scanned.length; at < text.length && !this.isIrregular; at++) {
      if (this.inString) this.readInString(text.charAt(at), at);
      else this.readStructure(text.charAt(at), at);
    }
    this.scanned = text;
  }

  private readInString(character: string, at: number): void {
    if (this.open && this.open.valueStart === undefined) this.open.keyEnd = at + 1;
    if (this.escaped) this.escaped = false;
    else if (character === "\\") this.escaped = true;
    else if (character === '"') this.inString = false;
  }

  private readStructure(character: string, at: number): void {
    if (character <= " ") return;
    const { open } = this;
    if (this.depth === 0) {
      this.isIrregular = this.closed || character !== "{";
      this.depth = 1;
    } else if (this.depth === 1 && (character === "," || character === "}")) {
      if (open) open.valueEnd = at;
      this.open = undefined;
      this.closed = character === "}";
      if (this.closed) this.depth = 0;
    } else if (!open) {
      this.isIrregular = character !== '"';
      this.inString = true;
      this.open = { keyStart: at, keyEnd: at + 1 };
      this.members.push(this.open);
    } else if (open.valueStart === undefined) {
      this.isIrregular = character !== ":";
      open.valueStart = at + 1;
    } else if (character === '"') this.inString = true;
    else if (character === "{" || character === "[") this.depth++;
    else if (character === "}" || character === "]") this.depth--;
  }
}
