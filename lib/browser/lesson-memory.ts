import { asObject, tryParse } from "@/lib/json/value";
import type { Progress } from "@/lib/lessons/progress";
import { readStored, writeStored } from "./web-storage";

const progressName = (slug: string): string => `lesson.${slug}`;
const completedName = (slug: string): string => `completed.${slug}`;

export function storedProgress(slug: string, stepCount: number): Progress | undefined {
  const { step, isDone } = asObject(tryParse(readStored("device", progressName(slug)) ?? ""));
  const isStep = typeof step === "number" && Number.isInteger(step) && step >= 0 && step < stepCount;
  return isStep ? { step, isDone: isDone === true } : undefined;
}

export function storeProgress(slug: string, progress: Progress): void {
  writeStored("device", progressName(slug), JSON.stringify(progress));
}

export const markCompleted = (slug: string): void => writeStored("device", completedName(slug), "yes");

/** It stays so after a restart. */
export const wasCompleted = (slug: string): boolean => readStored("device", completedName(slug)) !== undefined;
