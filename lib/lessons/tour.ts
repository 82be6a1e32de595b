import type { Session } from "@/lib/session/types";

export type Stop = NonNullable<Session["notes"]>[number];

/** The notes that say something, in the order in which their turns were made. */
export function tourStops(notes: Session["notes"] = []): Stop[] {
  return notes.filter(({ text }) => text.trim() !== "").sort((a, b) => a.turn - b.turn);
}
