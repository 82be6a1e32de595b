import type { Session } from "./types";

export function noteOn({ notes }: Pick<Session, "notes">, turn: number): string | undefined {
  return notes?.find((note) => note.turn === turn)?.text;
}

/** Undefined removes the note. */
export function withNote(session: Session, turn: number, text: string | undefined): Session {
  const notes = (session.notes ?? []).filter((note) => note.turn !== turn);
  if (text !== undefined) notes.push({ turn, text });
  return { ...session, notes };
}
