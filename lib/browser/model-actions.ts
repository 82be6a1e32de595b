import { DEFAULT_MODEL } from "@/lib/models/in-browser/default-model";
import { cachedModel, downloadModel, removeCachedModel } from "./model-host/model-cache";
import { useBrowserModel } from "./model-store";
import { currentSession, setSessionFields } from "./session-store";
import { showToast, useView } from "./view-store";
import { exchangeWorker } from "./workers/clients";

const PROGRESS_EVERY_MS = 100;

let working: AbortController | undefined;

export async function lookForCachedModel(): Promise<void> {
  // Where storage is barred there is no copy, and a download says why it fails.
  const file = await cachedModel().catch(() => undefined);
  useBrowserModel.setState({ cachedBytes: file?.size ?? null });
}

export function downloadDefaultModel(): Promise<void> {
  return attempt(async (signal) => {
    let shownAt = Number.NEGATIVE_INFINITY;
    useBrowserModel.setState({ work: { kind: "download", received: 0, total: DEFAULT_MODEL.bytes } });
    const file = await downloadModel(signal, (received, total) => {
      if (signal.aborted || performance.now() - shownAt < PROGRESS_EVERY_MS) return;
      shownAt = performance.now();
      useBrowserModel.setState({ work: { kind: "download", received, total } });
    });
    await load(DEFAULT_MODEL.name, file, signal).catch(async (cause: Error) => {
      // The right file is worth keeping, whatever else went wrong.
      if (file.size === DEFAULT_MODEL.bytes) throw cause;
      await removeCachedModel();
      throw new Error(`What was downloaded is not the model, and was not kept. ${cause.message}`, { cause });
    });
  });
}

export function loadCachedModel(): Promise<void> {
  return attempt(async (signal) => {
    const file = await cachedModel();
    if (!file) throw new Error("The browser has cleared its copy of the model. Download it again.");
    await load(DEFAULT_MODEL.name, file, signal);
  });
}

export function loadModelFile(file: File): Promise<void> {
  return attempt((signal) => load(file.name.replace(/\.gguf$/i, ""), file, signal));
}

/** Also cancels a download or a load. */
export async function unloadModel(): Promise<void> {
  working?.abort();
  useBrowserModel.setState({ loaded: undefined, work: undefined, problem: undefined });
  await exchangeWorker.call((api) => api.unloadModel());
}

export async function removeDefaultModel(): Promise<void> {
  if (useBrowserModel.getState().loaded?.name === DEFAULT_MODEL.name) await unloadModel();
  await attempt(removeCachedModel);
}

/** A session can name another model than the one that is loaded, as a link does. */
export function switchToModel(model: string): void {
  const { connection } = currentSession();
  if (connection.kind === "browser") setSessionFields({ connection: { ...connection, model } });
}

async function load(name: string, file: Blob, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  useBrowserModel.setState({ loaded: undefined, work: { kind: "load", name } });
  const loaded = await exchangeWorker.call((api) => api.loadModel(name, file));
  signal.throwIfAborted();
  useBrowserModel.setState({ loaded });
  switchToModel(name);
  tellIfUnseen(`${name} is ready.`);
}

async function attempt(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  working = new AbortController();
  const { signal } = working;
  useBrowserModel.setState({ problem: undefined });
  let problem: string | undefined;
  try {
    if (!isSecureContext)
      throw new Error("A model can run only on a page that is served over HTTPS or from localhost.");
    await work(signal);
  } catch (error) {
    problem = (error as Error).message;
  }
  await lookForCachedModel();
  if (signal.aborted) return;
  useBrowserModel.setState({ work: undefined, problem });
  if (problem) tellIfUnseen(problem);
}

/** A download goes on when the dialog is closed. */
function tellIfUnseen(message: string): void {
  if (useView.getState().dialog !== "model") showToast(message);
}
