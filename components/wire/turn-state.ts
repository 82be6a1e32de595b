import { useLive } from "@/lib/browser/live-store";
import { useReplay } from "@/lib/browser/replay-store";
import { useSelection } from "@/lib/browser/selection-store";
import type { ModelTurn } from "@/lib/session/types";
import type { Moment } from "@/lib/wire/replay";

/** Whether it is the last turn to have streamed. A quick response has ended before it is first drawn. */
export function useWasLive(turn: ModelTurn): boolean {
  return useLive(({ lastTurnId }) => lastTurnId === turn.id);
}

/** How many frames have come, while the scrubber has taken the turn back. */
export function useRewoundCount(turn: ModelTurn): number | undefined {
  return useReplay(({ rewound }) => (rewound?.turn === turn.id ? rewound.count : undefined));
}

export function useRewoundMoment(turn: ModelTurn): Moment | undefined {
  return useReplay(({ rewound, moment }) => (rewound && moment?.turn === turn.id ? moment : undefined));
}

export function useSelectedFrame(turn: ModelTurn): number | undefined {
  return useSelection(({ selection }) =>
    selection?.kind === "frame" && selection.turn === turn.id ? selection.frame : undefined,
  );
}
