import { countLeading } from "@/lib/json/search";
import type { Span } from "@/lib/json/span";
import type { Run } from "./jinja/traced-text";
import { ORIGINS, type Origin } from "./origins";

/** A prompt cut wherever its origin changes and around each special token, in arrays that a worker hands over quickly. */
export interface Pieces {
  ends: Uint32Array;
  /** Positions in `ORIGINS`. */
  origins: Uint8Array;
  areTokens: Uint8Array;
}

interface Piece extends Span {
  origin: Origin;
  isToken: boolean;
}

/** `tokenBounds` has a start and an end for each token. */
export function cutIntoPieces(runs: Run[], tokenBounds: Uint32Array): Pieces {
  const ends: number[] = [];
  const origins: number[] = [];
  const areTokens: number[] = [];
  let at = 0;
  let bound = 0;
  for (const run of runs) {
    const origin = ORIGINS.indexOf(run.source?.origin ?? "template");
    while (at < run.end) {
      while ((tokenBounds[bound] ?? Infinity) <= at) bound++;
      at = Math.min(run.end, tokenBounds[bound] ?? Infinity);
      ends.push(at);
      origins.push(origin);
      areTokens.push(bound % 2);
    }
  }
  return { ends: Uint32Array.from(ends), origins: Uint8Array.from(origins), areTokens: Uint8Array.from(areTokens) };
}

/** The pieces that a span touches, cut to it. */
export function* piecesIn({ ends, origins, areTokens }: Pieces, span: Span): Generator<Piece> {
  let position = countLeading(ends.length, (piece) => (ends[piece] as number) <= span.start);
  for (let { start } = span; start < span.end && position < ends.length; position++) {
    const end = Math.min(span.end, ends[position] as number);
    yield { start, end, origin: ORIGINS[origins[position] as number] as Origin, isToken: areTokens[position] === 1 };
    start = end;
  }
}
