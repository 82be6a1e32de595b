export interface Position {
  line: number;
  column: number;
}

/** Finds the line and column of many offsets with one pass over the text. Both count from 1. */
export function positionsOf(text: string, offsets: number[]): Map<number, Position> {
  const positions = new Map<number, Position>();
  const lineBreaks = text.matchAll(/\r\n|\n|\r/g);
  let next = lineBreaks.next().value;
  let line = 1;
  let lineStart = 0;
  for (const offset of offsets.toSorted((a, b) => a - b)) {
    while (next && next.index + next[0].length <= offset) {
      lineStart = next.index + next[0].length;
      line++;
      next = lineBreaks.next().value;
    }
    positions.set(offset, { line, column: offset - lineStart + 1 });
  }
  return positions;
}
