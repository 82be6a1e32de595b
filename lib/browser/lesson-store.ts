import { create } from "zustand";
import { shallow } from "zustand/shallow";
import type { Lesson, Scene, Step } from "@/lib/lessons/lesson";
import { BEGINNING, isComplete, type Progress, prepared, startingSession, stepOf } from "@/lib/lessons/progress";
import type { Session } from "@/lib/session/types";
import { chooseProvider, SIMULATED } from "./connection-actions";
import { markCompleted, storedProgress, storeProgress } from "./lesson-memory";
import { stopLoop, useLoop } from "./loop-control";
import { PLAYGROUND_PATH } from "./paths";
import { useSelection } from "./selection-store";
import { openAnew } from "./session-actions";
import { currentSession, updateSession, useSession } from "./session-store";
import { openStored } from "./sessions";
import { lessonSessionId } from "./storage/lesson-ids";
import { useView } from "./view-store";

export interface OpenLesson {
  lesson: Lesson;
  progress: Progress;
  objection?: string;
}

export const useLesson = create<{ open?: OpenLesson }>(() => ({}));

/** Tailwind's `wide` breakpoint, from which all the panes show. */
const ALL_PANES = "(min-width: 56rem)";

function setProgress(lesson: Lesson, progress: Progress): void {
  storeProgress(lesson.slug, progress);
  if (isComplete(lesson, progress)) markCompleted(lesson.slug);
  useLesson.setState({ open: { lesson, progress } });
}

/** Goes on where this browser left it. If its session is gone or unreadable, it begins again. */
export async function openLesson(lesson: Lesson): Promise<void> {
  const progress = storedProgress(lesson.slug, lesson.steps.length);
  const isResumed = progress && (await openStored(lessonSessionId(lesson.slug)).catch(() => false));
  if (isResumed) {
    useView.setState({ ...lesson.view });
    setProgress(lesson, progress);
  } else await begin(lesson, startingSession(lesson));
  for (const store of [useSession, useView, useSelection, useLoop]) store.subscribe(notice);
  window.addEventListener("storage", followOtherTab);
  notice();
}

/** The session follows another tab that has this lesson open, so the step has to as well. */
function followOtherTab(): void {
  const { open } = useLesson.getState();
  const progress = open && storedProgress(open.lesson.slug, open.lesson.steps.length);
  if (progress && !shallow(progress, open.progress)) useLesson.setState({ open: { lesson: open.lesson, progress } });
}

async function begin(lesson: Lesson, session: Session): Promise<void> {
  useLesson.setState({ open: undefined });
  await openAnew(lessonSessionId(lesson.slug), session);
  const { pane, toolTab, wireTab, responseView } = useView.getInitialState();
  useView.setState({ pane, toolTab, wireTab, responseView, ...lesson.view });
  useSelection.setState({ selection: undefined });
  setProgress(lesson, BEGINNING);
}

/** A real model stays chosen, which is how a lesson is run again on one. */
export function restartLesson({ lesson }: OpenLesson): Promise<void> {
  const { connection } = currentSession();
  const session = startingSession(lesson);
  return begin(lesson, connection.kind === "simulated" ? session : { ...session, connection });
}

function currentScene(): Scene {
  const { pane, wireTab, wireTurn, responseView, dialog } = useView.getState();
  const { selection } = useSelection.getState();
  const showsWire = pane === "wire" || matchMedia(ALL_PANES).matches;
  const wire = showsWire ? { tab: wireTab, turn: wireTurn, responseView } : undefined;
  const traced = selection?.kind === "argument" ? selection.path : undefined;
  return { session: currentSession(), screen: { wire, dialog, traced } };
}

function notice(): void {
  const { open } = useLesson.getState();
  if (!open) return;
  const { lesson, progress } = open;
  if (useSession.getState().id !== lessonSessionId(lesson.slug)) leave();
  else if (!progress.isDone && !useLoop.getState().busy) judge(open, currentScene());
}

function judge(open: OpenLesson, scene: Scene): void {
  const step = stepOf(open.lesson, open.progress);
  if (step.isDone(scene)) setProgress(open.lesson, { ...open.progress, isDone: true });
  else {
    const objection = step.objection?.(scene);
    if (objection !== open.objection) useLesson.setState({ open: { ...open, objection } });
  }
}

/** Another session has taken the screen, so this is the playground now, and a reload must not bring the lesson back. */
function leave(): void {
  useLesson.setState({ open: undefined });
  history.replaceState(history.state, "", PLAYGROUND_PATH + location.hash);
}

async function stage(change: (session: Session) => Session): Promise<void> {
  await stopLoop();
  useSelection.setState({ selection: undefined });
  useView.setState({ wireTurn: undefined, pointedAt: undefined });
  updateSession(change);
}

export async function goToNextStep(open: OpenLesson): Promise<void> {
  const { lesson, progress } = open;
  const next = { step: progress.step + 1, isDone: false };
  const step = stepOf(lesson, next);
  await stopLoop();
  // A second press may have come while the loop was stopping.
  if (useLesson.getState().open !== open) return;
  if (step.prepare) await stage(step.prepare);
  if (step.spot.pane === "conversation") useView.setState({ pane: "conversation" });
  setProgress(lesson, next);
  notice();
}

export async function writeStandIn({ onRealModel }: Step): Promise<void> {
  if (onRealModel?.standIn) await stage(onRealModel.standIn);
}

export async function goOnSimulated(step: Step): Promise<void> {
  await stopLoop();
  chooseProvider(SIMULATED);
  await stage((session) => prepared(step, session));
}
