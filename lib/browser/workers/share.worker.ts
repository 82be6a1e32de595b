import { shareFile, shareLink } from "@/lib/export/share";
import { decodeLink } from "@/lib/session/link/link";
import { serve } from "./serve";

// Apart from the importers, which are several times its size and would hold up the opening of a link.
const api = { shareLink, shareFile, decodeLink };

export type ShareApi = typeof api;
serve(api);
