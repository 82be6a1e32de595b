import { expose } from "comlink";
import { shareFile, shareLink } from "@/lib/export/share";
import { readImport } from "@/lib/import/read-import";
import { readPastedTools } from "@/lib/import/tools";
import { readBfclFile } from "@/lib/trials/bfcl/read-file";

const api = { ready: (): void => undefined, shareLink, shareFile, readImport, readPastedTools, readBfclFile };

export type TransferApi = typeof api;
expose(api);
