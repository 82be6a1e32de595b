import { create } from "zustand";
import type { Failure } from "@/lib/models/failure";
import type { Wait } from "@/lib/trials/patient";
import type { Change } from "@/lib/trials/repeat/change";
import { useSession } from "./session-store";

export interface RepeatProgress {
  turn: number;
  done: number;
  total: number;
  wait?: Wait;
}

/** What is known of repeats in this tab, and is not part of the session. */
interface RepeatState {
  progress?: RepeatProgress;
  /** Why a series was not run to its end, by its id. */
  givenUp: Record<number, Failure>;
  /** Variants that are being written, by the turn that they are for. */
  drafts: Record<number, Change[]>;
  /** The base URLs that the user has agreed to send runs to. */
  allowedUrls: string[];
}

export const useRepeat = create<RepeatState>(() => ({ givenUp: {}, drafts: {}, allowedUrls: [] }));

useSession.subscribe(({ opened }, before) => {
  if (opened !== before.opened) useRepeat.setState(useRepeat.getInitialState(), true);
});
