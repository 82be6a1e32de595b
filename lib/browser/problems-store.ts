import { create } from "zustand";
import { problemsOf, sourceOf } from "@/lib/import/branch-source";
import type { Review, Source } from "@/lib/import/review";
import { findProblems, type Problem } from "@/lib/loop/problems";
import type { Session } from "@/lib/session/types";
import { useLoop } from "./loop-control";
import { readAhead } from "./read-ahead";
import { currentSession, useSession } from "./session-store";
import { showToast } from "./view-store";
import { workerRunner } from "./workers/clients";
import { reviewer } from "./workers/reviewer";

interface ProblemsState {
  problems: Problem[];
  /** What was reviewed, and so what a fix applies to. */
  source?: Source;
  /** The session that they were found in. */
  checked?: Session;
}

export const useProblems = create<ProblemsState>(() => ({ problems: [] }));

const AFTER_TYPING_MS = 120;
const WATCHED = ["turns", "head", "tools", "settings", "system", "connection", "pastes"] as const;

let lastReview: { source: string; review: Promise<Review> } | undefined;

function reviewOnce(source: Source): Promise<Review> {
  const key = JSON.stringify(source);
  if (lastReview?.source !== key)
    lastReview = { source: key, review: reviewer.run(source, (api) => api.review(source)) };
  return lastReview.review;
}

export async function problemsIn(session: Session): Promise<ProblemsState> {
  await readAhead(session);
  const source = sourceOf(session);
  const review = source && (await reviewOnce(source).catch(({ message }: Error) => showToast(message)));
  const reviewed = source && review ? problemsOf(session, source, review) : [];
  // A paste's review is the whole diagnosis, the same as the command's.
  if (review && source?.kind === "paste") return { problems: reviewed, source };
  return {
    problems: [...reviewed, ...(await findProblems(workerRunner, session))],
    source: review ? source : undefined,
  };
}

/** A fix is for the conversation that its problem was found in, so it waits while that is being checked again. */
export function useCanFix(): boolean {
  const checked = useProblems((state) => state.checked);
  const busy = useLoop((loop) => loop.busy);
  return useSession(({ session }) => WATCHED.every((field) => checked?.[field] === session[field])) && !busy;
}

/** Keeps the problems of the visible branch up to date, whenever the loop is not moving. */
export function watchProblems(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const update = async (): Promise<void> => {
    if (useLoop.getState().busy) return;
    const asked = timer;
    const session = currentSession();
    try {
      const found = await problemsIn(session);
      if (timer === asked) useProblems.setState({ ...found, checked: session });
    } catch (error) {
      showToast(`The conversation could not be checked. ${(error as Error).message}`);
    }
  };
  const updateAfter = (delayMs: number): void => {
    clearTimeout(timer);
    timer = setTimeout(update, delayMs);
  };
  const unsubscribes = [
    useLoop.subscribe(({ busy }, before) => before.busy && !busy && updateAfter(AFTER_TYPING_MS)),
    useSession.subscribe(({ session }, { session: before }) => {
      if (WATCHED.some((field) => session[field] !== before[field])) updateAfter(AFTER_TYPING_MS);
    }),
  ];
  updateAfter(0);
  return () => {
    clearTimeout(timer);
    timer = undefined;
    for (const unsubscribe of unsubscribes) unsubscribe();
    useProblems.setState({ problems: [] }, true);
  };
}
