import { readBfclFile } from "@/lib/import/bfcl/read-file";
import { readImport } from "@/lib/import/read-import";
import { readPastedTools } from "@/lib/import/tools";
import { serve } from "./serve";

const api = { readImport, readPastedTools, readBfclFile };

export type ImportApi = typeof api;
serve(api);
