import type { Session } from "@/lib/session/types";
import type { Entry } from "./journal";

/** Streams the lines of the recording so far, and then each as it is written, with a `Status` in between. */
export const RECORDING_PATH = "/api/recording";

export interface Status {
  inFlight: number;
  /** Why nothing more is being recorded. */
  problem?: string;
}

export type RecordingLine = { session: Session } | Entry | Status;
