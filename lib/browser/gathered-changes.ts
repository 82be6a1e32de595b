import type { Session } from "@/lib/session/types";
import { currentSession, updateSession } from "./session-store";

type Change = (session: Session) => Session;

const PUBLISH_AFTER_MS = 50;

/** Changes that reach the screen together, because drawing each of hundreds of results would take longer and longer. */
export class GatheredChanges {
  private changes: Change[] = [];
  private known: { from: Session; to: Session } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** The open session with the changes made, also if the user has edited it meanwhile. */
  session(): Session {
    const from = currentSession();
    if (this.known?.from !== from) {
      this.known = { from, to: this.changes.reduce((session, change) => change(session), from) };
    }
    return this.known.to;
  }

  add(change: Change): void {
    this.known = { from: currentSession(), to: change(this.session()) };
    this.changes.push(change);
    this.timer ??= setTimeout(() => this.publish(), PUBLISH_AFTER_MS);
  }

  publish(): void {
    if (this.changes.length === 0) return;
    const session = this.session();
    clearTimeout(this.timer);
    this.timer = undefined;
    this.changes = [];
    this.known = undefined;
    updateSession(() => session);
  }
}
