import { useCallback, useMemo } from "react";
import { tracesOf } from "@/lib/browser/replay-store";
import { type Selection, useSelection } from "@/lib/browser/selection-store";
import { spanWithin } from "@/lib/json/span";
import type { ModelTurn } from "@/lib/session/types";
import type { Piece } from "@/lib/wire/frame-mark";
import type { TracedParts } from "@/lib/wire/frame-search";
import { keyedParts, textOfPart } from "@/lib/wire/replay";
import { piecesOf } from "@/lib/wire/trace";
import { useAwaited } from "../ui/use-awaited";

/** Tracing reads the response again, so it waits until it is wanted. */
export function useTracedParts(turn: ModelTurn, isWanted: boolean): TracedParts | undefined {
  const ask = useCallback(() => tracesOf(turn), [turn]);
  return useAwaited(turn, isWanted ? ask : undefined);
}

/** The frames that a selected argument came in. */
export interface LitFrames {
  argument: Selection & { kind: "argument" };
  positions: number[];
  pieceIn(position: number): Piece | undefined;
}

export function useLitFrames(turn: ModelTurn): LitFrames | undefined {
  const argument = useSelection(({ selection }) =>
    selection?.kind === "argument" && selection.turn === turn.id ? selection : undefined,
  );
  const traced = useTracedParts(turn, argument !== undefined);
  return useMemo(() => {
    const part = argument && keyedParts(traced?.parts ?? []).get(argument.part);
    const trace = argument && traced?.traces.get(argument.part);
    if (!part || !trace) return undefined;
    const pieces = piecesOf(trace, argument);
    const pieceIn = (position: number): Piece | undefined => {
      const written = pieces.get(position);
      const span = written && spanWithin(argument, written);
      return span && { text: textOfPart(part).slice(written.start, written.end), span };
    };
    return pieces.size > 0 ? { argument, positions: [...pieces.keys()], pieceIn } : undefined;
  }, [argument, traced]);
}
