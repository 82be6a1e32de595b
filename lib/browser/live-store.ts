import { create } from "zustand";
import type { Progress } from "@/lib/models/send";
import type { HeaderList } from "@/lib/session/types";
import { FrameSplitter } from "@/lib/wire/frames";
import type { Reading } from "@/lib/wire/reading";

/** The response that is arriving. The two lists grow in place, and `frameCount` says how far they are published. */
export interface LiveTurn {
  turnId: number;
  status?: number;
  headers: HeaderList;
  frames: string[];
  frameTimes: number[];
  frameCount: number;
  reading?: Reading;
}

/** A stream stays out of the session until it ends, so only the views of the live turn render as it arrives. */
export const useLive = create<{ live?: LiveTurn }>(() => ({}));

let arriving: { turn: LiveTurn; splitter: FrameSplitter } | undefined;
let isScheduled = false;

export function beginLive(turnId: number): void {
  const turn: LiveTurn = { turnId, headers: [], frames: [], frameTimes: [], frameCount: 0 };
  arriving = { turn, splitter: new FrameSplitter() };
  useLive.setState({ live: { ...turn } });
}

export function extendLive({ status, headers, text, frameTimes, reading }: Progress): void {
  if (!arriving) return;
  const { turn, splitter } = arriving;
  for (const frame of splitter.push(text)) turn.frames.push(frame);
  for (const time of frameTimes) turn.frameTimes.push(time);
  Object.assign(turn, { status, headers, reading, frameCount: turn.frames.length });
  if (isScheduled) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    isScheduled = false;
    if (arriving) useLive.setState({ live: { ...arriving.turn } });
  });
}

export function endLive(): void {
  arriving = undefined;
  useLive.setState({ live: undefined });
}
