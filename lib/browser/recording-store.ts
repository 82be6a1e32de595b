import { create } from "zustand";
import type { Status } from "@/lib/import/recording/protocol";

/** Empty unless the page came from `toolfiddle record`. */
interface RecordingState extends Partial<Status> {
  /** What the user's app is to be given. */
  baseUrl?: string;
  hasEnded?: boolean;
  /** The user has picked a conversation, which then stays on screen. */
  hasChosen?: boolean;
  /** Exchanges that the open session lacks, since it is another, or a copy that the user has added to. */
  unseen?: number;
}

export const useRecording = create<RecordingState>(() => ({}));
