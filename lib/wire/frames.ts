/**
 * A frame is one server-sent event with the blank line that ends it. Any other body is a single frame.
 * Joined again, the frames are the body, character for character.
 */
export class FrameSplitter {
  /** Text since the last complete frame, kept in pieces so that a huge frame is joined once. */
  private pending: string[] = [];
  /** Text that cannot be split yet, such as a line break that the next chunk may turn into a blank line. */
  private carried = "";
  private isEventStream: boolean | undefined;

  push(text: string): string[] {
    const scanned = this.carried + text;
    this.isEventStream ??= startsEventStream(text);
    if (!this.isEventStream) {
      this.carried = scanned;
      return [];
    }
    const frames: string[] = [];
    let start = 0;
    const findEnd = scanned.includes("\r") ? endOfAnyBlankLine : endOfLfBlankLine;
    for (let end = findEnd(scanned, 0); end !== -1; end = findEnd(scanned, start)) {
      frames.push(this.take(scanned.slice(start, end)));
      start = end;
    }
    let kept = scanned.length;
    while (kept > start && isLineBreak(scanned.charAt(kept - 1))) kept--;
    if (kept > start) this.pending.push(scanned.slice(start, kept));
    this.carried = scanned.slice(kept);
    return frames;
  }

  /** Whatever is left when the body ends, as a last frame. */
  end(): string[] {
    const rest = this.take(this.carried);
    this.carried = "";
    return rest ? [rest] : [];
  }

  private take(tail: string): string {
    if (this.pending.length === 0) return tail;
    const frame = this.pending.join("") + tail;
    this.pending = [];
    return frame;
  }
}

export function splitFrames(body: string): string[] {
  const splitter = new FrameSplitter();
  return splitter.push(body).concat(splitter.end());
}

/** Undefined until something other than white space has come. Servers mislabel bodies, so the text decides. */
function startsEventStream(text: string): boolean | undefined {
  const first = /\S/.exec(text)?.[0];
  return first === undefined ? undefined : !"{[<".includes(first);
}

const isLineBreak = (character: string): boolean => character === "\n" || character === "\r";

function endOfLfBlankLine(text: string, from: number): number {
  const found = text.indexOf("\n\n", from);
  return found === -1 ? -1 : found + 2;
}

// A CR at the very end does not count yet, because its LF may be in the next chunk.
const BLANK_LINE = /(?:\r\n|\n|\r(?!\n))(?:\r\n|\n|\r(?!\n|$))/g;

function endOfAnyBlankLine(text: string, from: number): number {
  BLANK_LINE.lastIndex = from;
  return BLANK_LINE.test(text) ? BLANK_LINE.lastIndex : -1;
}

interface FrameContent {
  event?: string;
  /** The event's data, or the whole text of a body that is not an event stream. Absent for comments. */
  data?: string;
  isEvent: boolean;
}

const SSE_LINE = /^(data|event|id|retry|)(?:: ?(.*))?$/s;

export function frameContent(frame: string): FrameContent {
  // Nearly every frame of a long stream takes this path.
  if (frame.startsWith("data: ") && frame.indexOf("\n") === frame.length - 2 && frame.endsWith("\n")) {
    return { data: frame.slice(6, -2), isEvent: true };
  }
  const content: FrameContent = { isEvent: true };
  const strayLines: string[] = [];
  const text = frame.trim();
  if (!startsEventStream(text) && text !== "") return { data: text, isEvent: false };
  for (const line of text.split(/\r\n|\n|\r/)) {
    const [matched, field, value = ""] = SSE_LINE.exec(line) ?? [];
    if (matched === undefined) strayLines.push(line);
    else if (field === "event") content.event = value;
    else if (field === "data") content.data = content.data === undefined ? value : `${content.data}\n${value}`;
  }
  if (content.data === undefined && strayLines.length > 0) return { data: strayLines.join("\n"), isEvent: false };
  return content;
}
