import { create } from "zustand";
import { emptySession } from "@/lib/session/create";
import type { Session } from "@/lib/session/types";

export interface OpenSession {
  /** In this browser's storage. It is not part of a link or a file. */
  id: string;
  session: Session;
  /** A base URL that came in a link or file, and that the user has not agreed to contact. */
  unconfirmedUrl?: string;
}

interface SessionState extends OpenSession {
  /** Counts the sessions opened, so that views start afresh with each. 0 until the first is open. */
  opened: number;
}

export const useSession = create<SessionState>(() => ({ id: "", session: emptySession(), opened: 0 }));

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
