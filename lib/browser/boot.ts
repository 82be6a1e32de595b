import { type LocalConfig, TOKEN_PARAMETER } from "@/lib/models/relay-protocol";
import { hasSessionLink } from "@/lib/session/link/find";
import type { Session } from "@/lib/session/types";
import { connectLocalServer } from "./local-server";
import { holdLoopUntil, loadMoves } from "./loop-control";
import { REJOIN_NAME } from "./mcp-store";
import { currentSession, setSessionFields, useSession } from "./session-store";
import { followOtherTab, openExample, openStored } from "./sessions";
import { hasUnsavedWork, startAutosave } from "./storage/autosave";
import { loadVault } from "./vault";
import { showAlert } from "./view-store";
import { readStored } from "./web-storage";
import { preloadWorkers, shareWorker } from "./workers/clients";

/** The first screen and the editor go first. */
const PRELOAD_AFTER_MS = 600;

let hydrated: Promise<void> | undefined;
let resolveHydrated: (() => void) | undefined;

export const markHydrated = (): void => resolveHydrated?.();

/** A lesson's page gives `openLesson`. Any other opens the last session. A session in the address comes before both. */
export function boot(openLesson?: () => Promise<void>): void {
  if (hydrated) return;
  hydrated = new Promise((resolve) => {
    resolveHydrated = resolve;
  });
  loadVault();
  startAutosave(followOtherTab);
  window.addEventListener("hashchange", () => followAddress(openLesson));
  followAddress(openLesson);
  setTimeout(keepWorkersReady, PRELOAD_AFTER_MS);
}

function keepWorkersReady(): void {
  // If it fails to load here, it is tried again, and reported, on Send.
  loadMoves().catch(() => undefined);
  preloadWorkers(currentSession().connection);
  useSession.subscribe(({ session: { connection } }, { session: { connection: before } }) => {
    if (connection.wire !== before.wire || connection.kind !== before.kind) preloadWorkers(connection);
  });
}

/** The fragment holds a shared session, the local server's token, or nothing. */
function followAddress(openLesson?: () => Promise<void>): void {
  const { hash } = location;
  const launchToken = new URLSearchParams(hash.slice(1)).get(TOKEN_PARAMETER) ?? undefined;
  if (launchToken) clearFragment();
  const opening = openFrom(hash, openLesson ?? openLast);
  // The screen does not wait for the local server, but a request has to.
  holdLoopUntil(
    Promise.all([connectLocalServer(launchToken), opening]).then(([config]) => {
      if (launchToken) applyLaunch(config);
      if (config?.recordsAt && !openLesson) void joinRecording(config.recordsAt, launchToken !== undefined);
      return connectMcp(launchToken ? config?.mcpServers : undefined);
    }),
  );
}

async function joinRecording(baseUrl: string, isLaunch: boolean): Promise<void> {
  await (await import("./recording-actions")).followRecording(baseUrl, isLaunch);
}

async function connectMcp(launched: string[] = []): Promise<void> {
  if (launched.length === 0 && !readStored("tab", REJOIN_NAME)) return;
  const { joinLaunched, rejoin } = await import("./mcp-actions");
  if (launched.length > 0) joinLaunched(launched);
  else rejoin();
}

async function openFrom(hash: string, openOwn: () => Promise<void>): Promise<void> {
  if (hasSessionLink(hash)) await openLink(hash);
  if (!useSession.getState().isReady) await openOwn();
}

function applyLaunch(config: LocalConfig | undefined): void {
  if (config?.start) setSessionFields({ connection: config.start });
  if (config) return;
  showAlert(
    "This address is from an earlier run of `toolfiddle`, so its relay is off. Open the one that it printed last.",
  );
}

async function openLink(hash: string): Promise<void> {
  try {
    const [session, { openReceived }] = await Promise.all([
      shareWorker.call<Session>((api) => api.decodeLink(hash)),
      import("./session-actions"),
    ]);
    await openReceived(session);
    // Until it is stored, the address is the only copy.
    if (!hasUnsavedWork()) clearFragment();
  } catch (error) {
    showAlert((error as Error).message);
  }
}

async function openLast(): Promise<void> {
  const id = readStored("tab", "open") ?? readStored("device", "open");
  try {
    if (id && (await openStored(id))) return;
  } catch (error) {
    showAlert(
      `Your last session could not be opened. It is untouched, and can be exported from the list of sessions. ${(error as Error).message}`,
    );
  }
  await openExample();
}

/** Next puts back the address that the page was loaded with as it hydrates, so this waits for that. */
async function clearFragment(): Promise<void> {
  await hydrated;
  history.replaceState(history.state, "", location.pathname + location.search);
}
