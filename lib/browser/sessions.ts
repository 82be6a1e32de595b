import { emptySession } from "@/lib/session/create";
import { withDecision } from "@/lib/session/drafts";
import type { Session } from "@/lib/session/types";
import { stopLoop, useLoop } from "./loop-control";
import { currentSession, newSessionId, type OpenSession, setSessionFields, useSession } from "./session-store";
import { showTurn } from "./show-turn";
import { announceChange, hasUnsavedWork, saveNow, track } from "./storage/autosave";
import { deleteRecord, listRecords, loadRecord, renameRecord } from "./storage/records";
import { useView } from "./view-store";

function show(open: OpenSession, state: Parameters<typeof track>[1]): void {
  track(open, state);
  useSession.setState(({ session, opened }) => ({
    unconfirmedUrl: undefined,
    ...open,
    isReady: true,
    opened: open.session === session ? opened : opened + 1,
  }));
  useView.setState({
    toolId: undefined,
    wireTurn: undefined,
    pointedAt: undefined,
    pasteMark: undefined,
    requestMark: undefined,
    pointsAtFault: false,
    tour: undefined,
    toasts: [],
  });
  useLoop.setState({ halt: undefined });
}

/** False if the open session could not be saved and the user would rather stay with it. */
async function leaveCurrent(): Promise<boolean> {
  await stopLoop();
  await saveNow();
  return !hasUnsavedWork() || window.confirm("This session could not be saved. Leave it and lose the changes?");
}

async function loadAdmitted(id: string): Promise<(OpenSession & { revision: number }) | undefined> {
  const [record, { admitSession }] = await Promise.all([loadRecord(id), import("@/lib/session/admit")]);
  return (
    record && {
      id,
      revision: record.revision,
      unconfirmedUrl: record.unconfirmedUrl,
      session: admitSession(record.document),
    }
  );
}

/** False if there is no such session. If it cannot be read this throws, and the record stays as it is. */
export async function openStored(id: string): Promise<boolean> {
  if (!(await leaveCurrent())) return true;
  const loaded = await loadAdmitted(id);
  if (!loaded) return false;
  const { revision, ...open } = loaded;
  show(open, { revision });
  return true;
}

/** It is stored once the user changes something. */
export async function openExample(): Promise<void> {
  if (await leaveCurrent()) show({ id: newSessionId(), session: useSession.getInitialState().session }, "untouched");
}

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

let following: "no" | "loading" | "behind-again" = "no";

/** Follows another tab, unless there is work here that would be lost. That work becomes a copy when it is saved. */
export async function followOtherTab(id: string): Promise<void> {
  const isIdle = (): boolean => useSession.getState().id === id && !hasUnsavedWork() && !useLoop.getState().busy;
  if (!isIdle()) return;
  if (following !== "no") {
    following = "behind-again";
    return;
  }
  following = "loading";
  const before = currentSession();
  const loaded = await loadAdmitted(id).catch(() => undefined);
  if (loaded && isIdle() && currentSession() === before) {
    const { revision, ...open } = loaded;
    track(open, { revision });
    useSession.setState(open);
  }
  const isBehind = following !== "loading";
  following = "no";
  if (isBehind) await followOtherTab(id);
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
