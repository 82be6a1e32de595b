import { shareFile, shareLink } from "@/lib/export/share";
import { readBfclFile } from "@/lib/import/bfcl/read-file";
import { readImport } from "@/lib/import/read-import";
import { readPastedTools } from "@/lib/import/tools";
import { serve } from "./serve";

const api = { shareLink, shareFile, readImport, readPastedTools, readBfclFile };

export type TransferApi = typeof api;
serve(api);
