import { useReplay } from "@/lib/browser/replay-store";
import { useSelection } from "@/lib/browser/selection-store";
import type { Span } from "@/lib/json/span";
import type { Addition, PartKey } from "@/lib/wire/replay";

/** What the selected frame added, if it is one of this turn's. */
export function useAddition(turn: number): Addition | undefined {
  const isSelected = useSelection(({ selection }) => selection?.kind === "frame" && selection.turn === turn);
  return useReplay(({ moment }) => (isSelected && moment?.turn === turn ? moment.added : undefined));
}

interface Lit {
  mark?: Span;
  isHeadLit: boolean;
  /** A frame of the turn is selected, rather than an argument. */
  isByFrame: boolean;
}

export function useLit(turn: number, part: PartKey): Lit {
  const argument = useSelection(({ selection }) =>
    selection?.kind === "argument" && selection.turn === turn && selection.part === part ? selection : undefined,
  );
  const added = useAddition(turn);
  return {
    mark: argument ?? added?.texts.get(part),
    isHeadLit: added?.heads.has(part) ?? false,
    isByFrame: added !== undefined,
  };
}
