import type { Span } from "@/lib/json/span";
import type { Call, TextPart } from "../reading";

/** A part that was found in a model's text. */
export interface Piece {
  part: Call | TextPart;
  /** Where it begins, with its delimiter. */
  start: number;
  /** Where its text or its arguments stand, if they stand there character for character. */
  span?: Span;
}

export const textPiece = (text: string, start: number): Piece => ({
  part: { kind: "text", text },
  start,
  span: { start, end: start + text.length },
});

/** Finds the pieces of one text, which only ever grows. */
export interface PieceReader {
  /** Until it `isOver`, what may yet turn out to be a delimiter is held back. */
  read(text: string, isOver: boolean): Piece[];
}
