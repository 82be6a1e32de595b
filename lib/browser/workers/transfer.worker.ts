import { expose } from "comlink";
import { shareFile, shareLink } from "@/lib/export/share";
import { readImport } from "@/lib/import/read-import";
import { readPastedTools } from "@/lib/import/tools";

const api = { ready: (): void => undefined, shareLink, shareFile, readImport, readPastedTools };

export type TransferApi = typeof api;
expose(api);
