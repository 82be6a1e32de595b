import { create } from "zustand";
import type { BfclCase, BfclFile } from "@/lib/import/bfcl/types";
import type { ModelSetup } from "@/lib/trials/bfcl/session";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import type { Wait } from "@/lib/trials/patient";

export interface BfclState {
  /** Questions or answers whose other half has not been imported yet. */
  half?: BfclFile;
  cases: BfclCase[];
  /** By id. All are from `model`. */
  results: ReadonlyMap<string, CaseResult>;
  model?: ModelSetup;
  progress?: { done: number; total: number; wait?: Wait };
  /** Why the last run ended early. */
  gaveUp?: string;
  /** What is chosen in the list, which outlasts its dialog. `limit` is as typed. */
  filter: string;
  limit: string;
  showsOnlyFailed: boolean;
  openedId?: string;
}

/** Apart from the session, so that opening a case as one loses nothing. */
export const useBfcl = create<BfclState>(() => ({
  cases: [],
  results: new Map(),
  filter: "",
  limit: "",
  showsOnlyFailed: false,
}));
