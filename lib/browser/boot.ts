import { TOKEN_PARAMETER } from "@/lib/models/relay-protocol";
import { hasSessionLink } from "@/lib/session/link/find";
import { connectLocalServer } from "./local-server";
import { currentSession, setSessionFields, useSession } from "./session-store";
import { followOtherTab, openExample, openStored } from "./sessions";
import { hasUnsavedWork, startAutosave } from "./storage/autosave";
import { loadVault } from "./vault";
import { showAlert } from "./view-store";
import { readStored } from "./web-storage";
import { preloadWorkers } from "./workers/clients";

/** The first screen and the editor go first. */
const PRELOAD_AFTER_MS = 600;

let hasBooted = false;

export function boot(): void {
  if (hasBooted) return;
  hasBooted = true;
  loadVault();
  startAutosave(followOtherTab);
  window.addEventListener("hashchange", followAddress);
  followAddress();
  setTimeout(keepWorkersReady, PRELOAD_AFTER_MS);
}

function keepWorkersReady(): void {
  preloadWorkers(currentSession().connection);
  useSession.subscribe(({ session: { connection } }, { session: { connection: before } }) => {
    if (connection.wire !== before.wire || connection.kind !== before.kind) preloadWorkers(connection);
  });
}

/** The fragment holds a shared session, the local server's token, or nothing. */
async function followAddress(): Promise<void> {
  const { hash } = location;
  const launchToken = new URLSearchParams(hash.slice(1)).get(TOKEN_PARAMETER) ?? undefined;
  if (launchToken) clearFragment();
  const config = await connectLocalServer(launchToken);
  if (launchToken && !config) {
    showAlert(
      "This address is from an earlier run of `toolfiddle`, so its relay is off. Open the one that it printed last.",
    );
  }
  if (hasSessionLink(hash)) await openLink(hash);
  if (useSession.getState().opened === 0) await openLast();
  if (launchToken && config?.start) setSessionFields({ connection: config.start });
}

async function openLink(hash: string): Promise<void> {
  try {
    await (await import("./transfer")).importText(hash);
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

function clearFragment(): void {
  history.replaceState(history.state, "", location.pathname + location.search);
}
