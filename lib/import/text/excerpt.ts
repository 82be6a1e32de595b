import type { TextChange } from "@/lib/json/edit-entries";
import { countLeading } from "@/lib/json/search";
import { positionAt } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { UnreadablePaste } from "./paste";

/** Text that was taken out of the pasted text, such as the contents of a string, and the way back. */
export interface Excerpt {
  text: string;
  pasted: string;
  /** Where a part of `text` stands in the pasted text. */
  spanOf(part: Span): Span;
  /** The change to the pasted text that makes this change to `text`. */
  changeOf(change: TextChange): TextChange;
}

/** How text is written at one place. `close` followed by another's `open` continues the same text. */
export interface Quoting {
  open: string;
  close: string;
  escape(text: string): string;
}

export const VERBATIM: Quoting = { open: "", close: "", escape: (text) => text };

export function wholeExcerpt(pasted: string): Excerpt {
  return { text: pasted, pasted, spanOf: (part) => part, changeOf: (change) => change };
}

export function sliceOf(outer: Excerpt, span: Span): Excerpt {
  return new ExcerptBuilder(outer).copy(span).build();
}

export function placeInWords(pasted: string, offset: number): string {
  const { line, column } = positionAt(pasted, offset);
  return `line ${line}, column ${column}`;
}

export function unreadableAt(excerpt: Excerpt, offset: number, cause: string): UnreadablePaste {
  const { start } = excerpt.spanOf({ start: offset, end: offset });
  return new UnreadablePaste(`This cannot be read: ${placeInWords(excerpt.pasted, start)}: ${cause}.`);
}

/** The last of `sorted` that starts at or before `offset`, or -1. */
export function indexAtOffset<T>(sorted: T[], offset: number, startOf: (item: T) => number): number {
  return countLeading(sorted.length, (position) => startOf(sorted[position] as T) <= offset) - 1;
}

/** Its span is in the outer text, and `at` is in the excerpt. */
interface Piece extends Span {
  at: number;
  isCopy: boolean;
  quoting: Quoting;
}

export class ExcerptBuilder {
  private readonly pieces: Piece[] = [];
  private text = "";

  constructor(readonly outer: Excerpt) {}

  copy(span: Span, quoting = VERBATIM): this {
    return this.add(span, this.outer.text.slice(span.start, span.end), true, quoting);
  }

  /** Adds `text`, which the characters of `span` stand for. */
  decode(span: Span, text: string, quoting = VERBATIM): this {
    return this.add(span, text, false, quoting);
  }

  /** Copies `span`, with each match of `escapes` replaced by what it stands for. */
  unescape(span: Span, escapes: RegExp, meaningOf: (found: string) => string, quoting = VERBATIM): this {
    let copied = span.start;
    for (const { 0: found, index } of this.outer.text.slice(span.start, span.end).matchAll(escapes)) {
      const start = span.start + index;
      this.copy({ start: copied, end: start }, quoting);
      copied = start + found.length;
      this.decode({ start, end: copied }, meaningOf(found), quoting);
    }
    return this.copy({ start: copied, end: span.end }, quoting);
  }

  build(): Excerpt {
    const { outer, text } = this;
    return {
      text,
      pasted: outer.pasted,
      spanOf: (part) => outer.spanOf(this.outerSpan(part)),
      changeOf: (change) => outer.changeOf({ ...this.outerSpan(change), text: this.written(change) }),
    };
  }

  private add({ start, end }: Span, text: string, isCopy: boolean, quoting: Quoting): this {
    if (text !== "") this.pieces.push({ start, end, at: this.text.length, isCopy, quoting });
    this.text += text;
    return this;
  }

  private pieceAt(offset: number): Piece | undefined {
    return this.pieces[indexAtOffset(this.pieces, offset, (piece) => piece.at)];
  }

  private outerSpan(part: Span): Span {
    const first = this.pieceAt(part.start);
    if (!first) return { start: 0, end: 0 };
    const within = (piece: Piece, offset: number): number => Math.min(piece.end, piece.start + offset - piece.at);
    const edge = part.start >= this.text.length ? first.end : first.start;
    const start = first.isCopy ? within(first, part.start) : edge;
    if (part.end <= part.start) return { start, end: start };
    const last = this.pieceAt(part.end - 1) as Piece;
    return { start, end: last.isCopy ? within(last, part.end) : last.end };
  }

  /** A change that starts in one pair of quotes and ends in another takes away the quotes between them. */
  private written(change: TextChange): string {
    const first = this.pieceAt(change.start)?.quoting ?? VERBATIM;
    const last = this.pieceAt(Math.max(change.start, change.end - 1))?.quoting ?? VERBATIM;
    return first.escape(change.text) + (first.open === last.open ? "" : first.close + last.open);
  }
}
