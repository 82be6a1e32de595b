import type { ShareOptions } from "@/lib/export/share";
import { looksLikeBfcl } from "@/lib/import/bfcl/records";
import type { BfclFile } from "@/lib/import/bfcl/types";
import { textOf } from "@/lib/import/file-text";
import { looksLikeOpenApi } from "@/lib/import/openapi/detect";
import type { Imported } from "@/lib/import/read-import";
import { counted } from "@/lib/schema/wording";
import { admitSession } from "@/lib/session/admit";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import type { Session } from "@/lib/session/types";
import { offerApi } from "./api-offer";
import { download } from "./download";
import { openReceived } from "./session-actions";
import { useSession } from "./session-store";
import { loadRecord } from "./storage/records";
import { addTools, reportSkipped } from "./tool-actions";
import { allSecretValues } from "./vault";
import { showAlert, showToast, useView } from "./view-store";
import { importWorker, shareWorker } from "./workers/clients";

/** Opens a session, adds tools, or offers an API's or BFCL's cases. It throws with a message for the user. */
export async function importText(text: string): Promise<void> {
  if (looksLikeOpenApi(text) && (await offerApi(text))) return;
  const imported = await importWorker.call<Imported>((api) => api.readImport(text));
  if (imported.kind === "session" && imported.warning) showAlert(imported.warning);
  if (imported.kind === "session") return openReceived(imported.session);
  if (imported.kind === "log") return openLog(imported);
  if (imported.kind === "bfcl") return openBfcl([imported.file]);
  const { definitions, skipped } = imported;
  addTools(definitions);
  showToast(`Added ${counted(definitions.length, "tool")}.`);
  reportSkipped(skipped);
}

async function openLog({ session, maskedCount }: Imported & { kind: "log" }): Promise<void> {
  const before = useSession.getState().id;
  await openReceived(session);
  if (useSession.getState().id === before) return;
  useView.setState({ pane: "conversation", wireTab: "paste", pointsAtFault: true });
  if (maskedCount > 0) showToast(`Masked ${counted(maskedCount, "credential")} in what you pasted.`);
}

async function openBfcl(files: BfclFile[]): Promise<void> {
  (await import("./bfcl-import")).offerBfcl(files);
}

/** Only BFCL's questions and answers come as several files. */
export async function importFiles(files: File[]): Promise<void> {
  const [only] = files;
  if (only && files.length === 1) return importText(await readFile(only));
  await openBfcl(await Promise.all(files.map(readBfcl)));
}

async function readBfcl(file: File): Promise<BfclFile> {
  const text = await readFile(file);
  if (!looksLikeBfcl(text))
    throw new Error(`${file.name} is not a BFCL file. Files of other kinds are imported one at a time.`);
  return importWorker
    .call((api) => api.readBfclFile(text))
    .catch(({ message }: Error) => Promise.reject(new Error(`${file.name}: ${message}`)));
}

async function readFile(file: File): Promise<string> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over the limit of ${MAX_BYTES_LABEL}.`);
  return textOf(new Uint8Array(await file.arrayBuffer()));
}

export function sessionFileName(title: string): string {
  return `${title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "session"}.toolfiddle.json`;
}

function downloadSession(title: string, text: string): void {
  download(sessionFileName(title), text);
  if (text.length > MAX_BYTES)
    showAlert(
      `The file is over ${MAX_BYTES_LABEL}, so Import will refuse it. Share can leave out branches and raw frames.`,
    );
}

export async function exportShared(session: Session, options: Omit<ShareOptions, "keys">): Promise<void> {
  const text = await shareWorker.call((api) => api.shareFile(session, { ...options, keys: allSecretValues() }));
  downloadSession(session.title, text);
}

/** Every branch and frame. A record that cannot be read is exported as it is stored. */
export async function exportSession(id: string): Promise<void> {
  const open = useSession.getState();
  const document = id === open.id ? open.session : (await loadRecord(id))?.document;
  let session: Session;
  try {
    session = admitSession(document);
  } catch {
    return downloadSession("unreadable", JSON.stringify(document));
  }
  await exportShared(session, { allBranches: true, rawFrames: true, redactSuspects: false });
}
