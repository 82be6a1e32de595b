import { stopLoop, useLoop } from "./loop-control";
import { currentSession, newSessionId, type OpenSession, useSession } from "./session-store";
import { hasUnsavedWork, saveNow, track } from "./storage/autosave";
import { loadRecord } from "./storage/records";
import { useView } from "./view-store";

export function show(open: OpenSession, state: Parameters<typeof track>[1]): void {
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
export async function leaveCurrent(): Promise<boolean> {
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
