import { type Span, sharedEnds } from "@/lib/json/span";
import type { ModelTurn, TextDelta, Turn } from "./types";

// Each request repeats the one before, so only the difference is kept and a session grows linearly.

type Piece = TextDelta["pieces"][number];

/** Two, because redaction walks a chain and its masked copy in step. */
let lastResolved: { delta: TextDelta; text: string }[] = [];

/** The exact body that a model turn sent. */
export function requestText(turns: readonly Turn[], turn: ModelTurn): string {
  return resolveDelta(turns, turn.exchange.request.body);
}

/** A stretch of an earlier request that is still to be found. `at` is its place in the text that is being put together. */
interface Wanted extends Span {
  at: number;
}

interface Found {
  at: number;
  text: string;
}

export const lengthOf = (piece: Piece): number => (typeof piece === "string" ? piece.length : piece[1]);

/** It follows the copied stretches back, because building each request on the way would take quadratic time. */
export function resolveDelta(turns: readonly Turn[], body: TextDelta): string {
  const found: Found[] = [];
  let wanted: Wanted[] = [{ start: 0, end: Number.POSITIVE_INFINITY, at: 0 }];
  for (let delta: TextDelta | undefined = body; delta && wanted.length > 0; delta = baseOf(turns, delta)) {
    const known = lastResolved.find((resolved) => resolved.delta === delta);
    wanted = lookUp(wanted, known ? [known.text] : delta.pieces, found);
  }
  const text = found
    .sort((a, b) => a.at - b.at)
    .map((part) => part.text)
    .join("");
  lastResolved = [{ delta: body, text }, ...lastResolved.slice(0, 1)];
  return text;
}

function baseOf(turns: readonly Turn[], { base }: TextDelta): TextDelta | undefined {
  return base === null ? undefined : (turns[base] as ModelTurn).exchange.request.body;
}

/** Adds what these pieces spell out to `found`, and returns what they copy from their base. Both lists are in order. */
function lookUp(wanted: Wanted[], pieces: Piece[], found: Found[]): Wanted[] {
  const copied: Wanted[] = [];
  let next = 0;
  let pieceStart = 0;
  for (const piece of pieces) {
    const pieceEnd = pieceStart + lengthOf(piece);
    for (let stretch = wanted[next]; stretch && stretch.start < pieceEnd; stretch = wanted[++next]) {
      const start = Math.max(stretch.start, pieceStart) - pieceStart;
      const end = Math.min(stretch.end, pieceEnd) - pieceStart;
      const at = stretch.at + pieceStart + start - stretch.start;
      if (typeof piece === "string") found.push({ at, text: piece.slice(start, end) });
      else if (end > start) copied.push({ start: piece[0] + start, end: piece[0] + end, at });
      if (stretch.end > pieceEnd) break;
    }
    pieceStart = pieceEnd;
  }
  return copied;
}

/** How `text` is stored when `previous` made the request before it. */
export function requestDelta(turns: readonly Turn[], previous: ModelTurn | undefined, text: string): TextDelta {
  if (!previous) return { base: null, pieces: [text] };
  const base = requestText(turns, previous);
  const { start: prefix, end: suffix } = sharedEnds(base, text);
  // A slice would keep the whole request alive in memory.
  const added = structuredClone(text.slice(prefix, text.length - suffix));
  return { base: previous.id, pieces: [[0, prefix], added, [base.length - suffix, suffix]] };
}
