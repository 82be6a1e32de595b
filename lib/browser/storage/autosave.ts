import { create } from "zustand";
import type { Progress } from "@/lib/models/intake";
import type { ModelTurn } from "@/lib/session/types";
import { newSessionId, type OpenSession, useSession } from "../session-store";
import { showAlert } from "../view-store";
import { writeStored } from "../web-storage";
import { isLessonSession } from "./lesson-ids";
import { storePiece } from "./pieces";
import { type SavedState, saveRecord } from "./records";

type SaveStatus = { status: "untouched" | "saving" | "saved" } | { status: "failed"; cause: string };

export const useSaveStatus = create<SaveStatus>(() => ({ status: "untouched" }));

/** Most saves take a few milliseconds, and showing those would only flicker. */
const SHOW_SAVING_AFTER_MS = 400;

let saved: SavedState | undefined;
/** The state that needs no saving. */
let settled: OpenSession | undefined;
let saving: Promise<void> | undefined;
let piecesInFlight = 0;
let otherTabs: BroadcastChannel | undefined;

export function hasUnsavedWork(): boolean {
  const { isReady, session, unconfirmedUrl } = useSession.getState();
  return isReady && (session !== settled?.session || unconfirmedUrl !== settled.unconfirmedUrl);
}

/** Says how a session that is about to be opened stands: stored at a revision, untouched, or to be saved at once. */
export function track(open: OpenSession, state: { revision: number } | "untouched" | "unsaved"): void {
  saved = typeof state === "string" ? undefined : { revision: state.revision, session: open.session };
  settled = state === "unsaved" ? undefined : open;
  useSaveStatus.setState({ status: saved ? "saved" : "untouched" }, true);
  if (saved) rememberOpen(open.id);
}

/** Starts at once rather than after a pause, because a save cannot be relied on once the page is closing. */
export function saveNow(): Promise<void> {
  if (!saving && hasUnsavedWork()) saving = saveUntilSettled();
  return saving ?? Promise.resolve();
}

async function saveUntilSettled(): Promise<void> {
  const slow = setTimeout(() => {
    if (useSaveStatus.getState().status !== "failed") useSaveStatus.setState({ status: "saving" }, true);
  }, SHOW_SAVING_AFTER_MS);
  try {
    do await saveOnce();
    while (hasUnsavedWork());
    useSaveStatus.setState({ status: "saved" }, true);
  } catch (error) {
    reportFailure(error);
  } finally {
    clearTimeout(slow);
    saving = undefined;
  }
}

async function saveOnce(): Promise<void> {
  const open = useSession.getState();
  const outcome = await saveRecord(open, saved);
  if (outcome === "overtaken") return continueAsCopy();
  if (!saved) rememberOpen(open.id);
  saved = outcome;
  settled = open;
  announceChange(open.id);
}

function continueAsCopy(): void {
  saved = undefined;
  const { session } = useSession.getState();
  const title = `${session.title} (copy)`;
  useSession.setState({ id: newSessionId(), session: { ...session, title } });
  showAlert(`Another tab changed this session too. Its version is kept, and yours goes on here as “${title}”.`);
}

function reportFailure(error: unknown): void {
  const { name, message } = error as Error;
  const cause =
    name === "QuotaExceededError" ? "this browser's storage is full" : `the browser's storage failed (${message})`;
  useSaveStatus.setState({ status: "failed", cause }, true);
}

function rememberOpen(id: string): void {
  if (isLessonSession(id)) return;
  writeStored("tab", "open", id);
  writeStored("device", "open", id);
}

export function keepProgress(turn: ModelTurn, progress: Progress): void {
  piecesInFlight++;
  storePiece(useSession.getState().id, turn, progress)
    .catch(reportFailure)
    .finally(() => piecesInFlight--);
}

export function announceChange(id: string): void {
  otherTabs?.postMessage(id);
}

export function startAutosave(onChangedElsewhere: (id: string) => void): void {
  otherTabs = new BroadcastChannel("toolfiddle");
  otherTabs.addEventListener("message", ({ data }) => onChangedElsewhere(data));
  useSession.subscribe(saveNow);
  window.addEventListener("beforeunload", (event) => {
    if (hasUnsavedWork() || piecesInFlight > 0) event.preventDefault();
  });
}
