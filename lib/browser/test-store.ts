import { create } from "zustand";
import type { Session, Test } from "@/lib/session/types";
import type { CaseResult } from "@/lib/trials/expect/case-result";
import type { Wait } from "@/lib/trials/patient";
import { useSession } from "./session-store";

export interface Progress {
  done: number;
  total: number;
  wait?: Wait;
}

/** What is known of tests in this tab, and is not part of the session. */
interface TestState {
  /** A test that is edited is another object, and so loses its result. */
  results: ReadonlyMap<Test, CaseResult>;
  /** The session as it was when they ran. */
  ranOn?: Session;
  progress?: Progress;
  /** Why the tests did not all run. */
  problem?: string;
  /** The position of the test whose editor is open. */
  editing?: number;
  repeat: number;
}

export const useTests = create<TestState>(() => ({ results: new Map(), repeat: 1 }));

useSession.subscribe(({ opened }, before) => {
  if (opened !== before.opened) useTests.setState(useTests.getInitialState(), true);
});

const SET_UP = ["tools", "system", "settings", "connection", "baseRequest"] as const;

/** The results are of a set-up that has changed since. */
export function useAreResultsStale(): boolean {
  const ranOn = useTests((state) => state.ranOn);
  return useSession(({ session }) => ranOn !== undefined && SET_UP.some((field) => session[field] !== ranOn[field]));
}
