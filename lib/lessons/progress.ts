import type { Session } from "@/lib/session/types";
import type { Lesson, Step } from "./lesson";
import { titleOf } from "./lessons";

/** A step stays done, so that looking elsewhere afterwards does not undo it. */
export interface Progress {
  step: number;
  isDone: boolean;
}

export const BEGINNING: Progress = { step: 0, isDone: false };

export const stepOf = ({ steps }: Lesson, { step }: Progress): Step => steps[step] ?? steps[0];

export const isComplete = ({ steps }: Lesson, { step, isDone }: Progress): boolean =>
  isDone && step === steps.length - 1;

export const prepared = ({ prepare }: Step, session: Session): Session => prepare?.(session) ?? session;

export function startingSession(lesson: Lesson): Session {
  return prepared(lesson.steps[0], { ...lesson.session(), title: titleOf(lesson) });
}
