import { create } from "zustand";
import { exampleSession } from "@/lib/session/create";
import type { Session } from "@/lib/session/types";

export interface OpenSession {
  /** In this browser's storage. It is not part of a link or a file. */
  id: string;
  session: Session;
  /** A base URL that came in a link or file, and that the user has not agreed to contact. */
  unconfirmedUrl?: string;
}

interface SessionState extends OpenSession {
  /** False until it is known which session this tab opens. */
  isReady: boolean;
  /** Goes up when another session takes the screen, so that views start afresh. */
  opened: number;
}

/** It starts with the example, which is therefore in the HTML: a first visit has nothing more to render. */
export const useSession = create<SessionState>(() => ({
  id: "",
  session: exampleSession(),
  isReady: false,
  opened: 0,
}));

export const currentSession = (): Session => useSession.getState().session;

export function updateSession(change: (session: Session) => Session): void {
  useSession.setState(({ session }) => ({ session: change(session) }));
}

export function setSessionFields(fields: Partial<Session>): void {
  updateSession((session) => ({ ...session, ...fields }));
}

export function newSessionId(): string {
  // `randomUUID` is missing from pages served over plain HTTP.
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(36)).join("");
}
