import { emptySession } from "@/lib/session/create";
import { withDecision } from "@/lib/session/drafts";
import type { Session } from "@/lib/session/types";
import { stopLoop } from "./loop-control";
import { newSessionId, setSessionFields, useSession } from "./session-store";
import { leaveCurrent, openExample, openStored, show } from "./sessions";
import { showTurn } from "./show-turn";
import { announceChange, saveNow } from "./storage/autosave";
import { deleteRecord, listRecords, renameRecord } from "./storage/record-list";
import { useView } from "./view-store";

// Apart from sessions.ts, because the first screen needs none of this.

/** It keeps the model, which people set up once and use for many sessions. */
export async function openEmpty(): Promise<void> {
  if (!(await leaveCurrent())) return;
  const { session, unconfirmedUrl } = useSession.getState();
  show(
    { id: newSessionId(), unconfirmedUrl, session: { ...emptySession(), connection: session.connection } },
    "untouched",
  );
}

/** In place of whatever is stored under this id. It opens even where nothing can be stored. */
export async function openAnew(id: string, session: Session): Promise<void> {
  await stopLoop();
  await saveNow();
  await deleteRecord(id).catch(() => undefined);
  show({ id, session }, "unsaved");
}

/** It is stored once it holds an exchange. */
export async function openRecorded(session: Session): Promise<void> {
  if (await leaveCurrent()) show({ id: newSessionId(), session }, session.turns.length > 0 ? "unsaved" : "untouched");
}

/** A session from a link or a file opens as a new one. Its endpoint is not trusted yet, and no call is approved. */
export async function openReceived({ opensOn, ...received }: Session): Promise<void> {
  if (!(await leaveCurrent())) return;
  const approved = received.drafts.decisions?.filter(({ isApproved }) => isApproved) ?? [];
  const session = approved.reduce((before: Session, { call }) => withDecision(before, call, undefined), received);
  const unconfirmedUrl = session.connection.kind === "endpoint" ? session.connection.baseUrl : undefined;
  show({ id: newSessionId(), session, unconfirmedUrl }, "unsaved");
  if (opensOn !== undefined) showTurn(opensOn);
  if (session.notes?.length) useView.setState({ tour: { turn: opensOn } });
  await saveNow();
}

export async function renameSession(id: string, title: string): Promise<void> {
  if (id === useSession.getState().id) {
    setSessionFields({ title });
    return saveNow();
  }
  await renameRecord(id, title);
  announceChange(id);
}

export async function deleteSession(id: string): Promise<void> {
  if (id === useSession.getState().id) {
    const other = (await listRecords()).find((record) => record.id !== id);
    const moved = other && (await openStored(other.id).catch(() => false));
    if (!moved) await openExample();
  }
  if (id !== useSession.getState().id) await deleteRecord(id);
}
