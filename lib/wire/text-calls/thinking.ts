import type { Piece, PieceReader } from "./piece";

export const THINKING_OPENER = "<think>";
const CLOSER = "</think>";

/** Some servers leave a model's reasoning at the start of its text. A call that it only considers there is not made. */
export class AfterThinking implements PieceReader {
  constructor(private readonly reader: PieceReader) {}

  read(text: string, isOver: boolean): Piece[] {
    const begun = text.trimStart();
    if (!isOver && THINKING_OPENER.startsWith(begun)) return [];
    if (!begun.startsWith(THINKING_OPENER)) return this.reader.read(text, isOver);

    const start = text.length - begun.length + THINKING_OPENER.length;
    const closerAt = text.indexOf(CLOSER, start);
    const span = { start, end: closerAt === -1 ? text.length : closerAt };
    const thought = text.slice(span.start, span.end);
    const pieces: Piece[] = thought.trim() ? [{ part: { kind: "reasoning", text: thought }, start: 0, span }] : [];
    if (closerAt === -1) return pieces;
    const replyAt = closerAt + CLOSER.length;
    return [...pieces, ...this.reader.read(text.slice(replyAt), isOver).map((piece) => shifted(piece, replyAt))];
  }
}

function shifted({ part, start, span }: Piece, by: number): Piece {
  return { part, start: start + by, span: span && { start: span.start + by, end: span.end + by } };
}
