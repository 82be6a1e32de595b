import { create } from "zustand";
import { findProblems, type Problem } from "@/lib/loop/problems";
import { useLoop } from "./loop-control";
import { currentSession, useSession } from "./session-store";
import { showToast } from "./view-store";
import { workerRunner } from "./workers/clients";

export const useProblems = create<{ problems: Problem[] }>(() => ({ problems: [] }));

const AFTER_TYPING_MS = 120;

/** Keeps the problems of the visible branch up to date, whenever the loop is not moving. */
export function watchProblems(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const check = async (): Promise<void> => {
    if (useLoop.getState().busy) return;
    const asked = timer;
    try {
      const problems = await findProblems(workerRunner, currentSession());
      if (timer === asked) useProblems.setState({ problems });
    } catch (error) {
      showToast(`The conversation could not be checked. ${(error as Error).message}`);
    }
  };
  const checkSoon = (): void => {
    clearTimeout(timer);
    timer = setTimeout(check, AFTER_TYPING_MS);
  };
  const unsubscribes = [
    useLoop.subscribe(({ busy }, before) => before.busy && !busy && checkSoon()),
    useSession.subscribe(({ session }, { session: before }) => {
      if ((["turns", "head", "tools", "settings"] as const).some((field) => session[field] !== before[field]))
        checkSoon();
    }),
  ];
  checkSoon();
  return () => {
    clearTimeout(timer);
    timer = undefined;
    for (const unsubscribe of unsubscribes) unsubscribe();
    useProblems.setState({ problems: [] });
  };
}
