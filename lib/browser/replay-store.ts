import { create } from "zustand";
import { nextTask } from "@/lib/models/yielder";
import { textCallingOf } from "@/lib/session/calling";
import type { ModelTurn } from "@/lib/session/types";
import type { TracedParts } from "@/lib/wire/frame-search";
import { type Moment, Replay } from "@/lib/wire/replay";
import { framesOf } from "./live-store";
import { useSelection } from "./selection-store";
import { useSession } from "./session-store";
import { useView } from "./view-store";

interface ReplayState {
  /** The response that the scrubber has taken back, and how many of its frames have come. */
  rewound?: { turn: number; count: number };
  isPlaying?: boolean;
  /** It follows the scrubber or the selected frame, and for a long response it lags behind them. */
  moment?: Moment & { turn: number };
}

export const useReplay = create<ReplayState>(() => ({}));

const FRAMES_PER_TASK = 8000;
/** For a pasted stream, whose pace is not known. */
const UNTIMED_FRAME_MS = 50;

export function recordedFrames({ exchange: { response } }: ModelTurn): string[] {
  return response ? framesOf(response) : [];
}

const replayOf = (turn: ModelTurn): Replay =>
  new Replay(turn.setup.connection.wire, recordedFrames(turn), textCallingOf(turn.setup.settings));

let seeking: { turn: ModelTurn; replay: Replay; count: number } | undefined;

async function seek(turn: ModelTurn, count: number): Promise<void> {
  const wanted = { turn, count, replay: seeking?.turn === turn ? seeking.replay : replayOf(turn) };
  seeking = wanted;
  while (seeking === wanted) {
    const moment = wanted.replay.approach(count, FRAMES_PER_TASK);
    if (moment) return useReplay.setState({ moment: { ...moment, turn: turn.id } });
    await nextTask();
  }
}

const knownTraces = new WeakMap<ModelTurn, Promise<TracedParts>>();

export function tracesOf(turn: ModelTurn): Promise<TracedParts> {
  const readAll = async (): Promise<TracedParts> => {
    const replay = replayOf(turn);
    for (; ; await nextTask()) {
      const end = replay.approach(Number.POSITIVE_INFINITY, FRAMES_PER_TASK);
      if (end) return { parts: end.reading.parts, traces: replay.traces() };
    }
  };
  const traces = knownTraces.get(turn) ?? readAll();
  knownTraces.set(turn, traces);
  return traces;
}

function moveTo(turn: ModelTurn, count: number): void {
  const isAtEnd = count >= recordedFrames(turn).length;
  useReplay.setState({ rewound: isAtEnd ? undefined : { turn: turn.id, count } });
  useSelection.setState({ selection: count > 0 ? { kind: "frame", turn: turn.id, frame: count - 1 } : undefined });
  seek(turn, count);
}

export function scrubTo(turn: ModelTurn, count: number): void {
  pause();
  moveTo(turn, count);
}

/** While the response is rewound, this moves the scrubber too. */
export function selectFrame(turn: ModelTurn, frame: number): void {
  if (useReplay.getState().rewound?.turn === turn.id) scrubTo(turn, frame + 1);
  else {
    useSelection.setState({ selection: { kind: "frame", turn: turn.id, frame } });
    if (turn.exchange.response) seek(turn, frame + 1);
  }
}

let nextTick = 0;

/** At the pace at which the frames arrived, times `speed`. From the end, it starts again. */
export function play(turn: ModelTurn, speed: number): void {
  pause();
  const recorded = turn.exchange.response?.frameTimes ?? [];
  const times = turn.exchange.imported ? recorded.map((_, position) => (position + 1) * UNTIMED_FRAME_MS) : recorded;
  const total = recordedFrames(turn).length;
  const { rewound } = useReplay.getState();
  let count = rewound?.turn === turn.id ? rewound.count : 0;
  const resumedAt = performance.now();
  const offset = times[count - 1] ?? 0;
  const tick = (): void => {
    const now = offset + (performance.now() - resumedAt) * speed;
    const before = count;
    while (count < total && (times[count] ?? 0) <= now) count++;
    if (count > before) moveTo(turn, count);
    if (count < total) nextTick = requestAnimationFrame(tick);
    else endReplay();
  };
  moveTo(turn, count);
  useReplay.setState({ isPlaying: true });
  nextTick = requestAnimationFrame(tick);
}

export function pause(): void {
  cancelAnimationFrame(nextTick);
  useReplay.setState({ isPlaying: false });
}

/** Shows every response whole again, with nothing lit. */
export function endReplay(): void {
  pause();
  seeking = undefined;
  useReplay.setState({ rewound: undefined, moment: undefined });
  useSelection.setState({ selection: undefined });
}

// A replay belongs to the exchange that Wire shows, so it ends when anything else takes its place.
useSession.subscribe(({ opened, session }, before) => {
  if (opened !== before.opened || session.head !== before.session.head) endReplay();
});
useView.subscribe(({ wireTurn }, before) => {
  const traced = useReplay.getState().rewound?.turn ?? useSelection.getState().selection?.turn;
  if (wireTurn !== before.wireTurn && traced !== undefined && wireTurn !== traced) endReplay();
});
