import { create } from "zustand";
import type { Progress } from "@/lib/models/intake";
import type { HeaderList, StoredResponse } from "@/lib/session/types";
import { FrameSplitter, splitFrames } from "@/lib/wire/frames";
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
export const useLive = create<{ live?: LiveTurn; lastTurnId?: number }>(() => ({}));

let arriving: { turn: LiveTurn; splitter: FrameSplitter } | undefined;
let isScheduled = false;

export function beginLive(turnId: number): void {
  const turn: LiveTurn = { turnId, headers: [], frames: [], frameTimes: [], frameCount: 0 };
  arriving = { turn, splitter: new FrameSplitter() };
  useLive.setState({ live: { ...turn }, lastTurnId: turnId });
}

export function extendLive({ status, headers, text, frameTimes, reading }: Progress): void {
  if (!arriving) return;
  const { turn, splitter } = arriving;
  for (const frame of splitter.push(text)) turn.frames.push(frame);
  for (const time of frameTimes) turn.frameTimes.push(time);
  if (reading) Object.assign(turn, { status, headers, reading, frameCount: turn.frames.length });
  // Frames that come ahead of their reading wait for it, so that raw and parsed show the same moment.
  if (isScheduled || !reading) return;
  isScheduled = true;
  // After the frame, and not in it, so that rendering and painting are two short tasks.
  requestAnimationFrame(() => setTimeout(publishLive));
}

function publishLive(): void {
  isScheduled = false;
  if (arriving) useLive.setState({ live: { ...arriving.turn } });
}

const knownFrames = new WeakMap<StoredResponse, string[]>();

export function framesOf(response: StoredResponse): string[] {
  const frames = knownFrames.get(response) ?? splitFrames(response.body);
  knownFrames.set(response, frames);
  return frames;
}

/** Given the finished response, it keeps the frames so that a long body is not split again. */
export function endLive(response?: StoredResponse): void {
  const frames = arriving?.turn.frames;
  if (response && !response.framesRemoved && frames?.length === response.frameTimes.length)
    knownFrames.set(response, frames);
  arriving = undefined;
  useLive.setState({ live: undefined });
}
