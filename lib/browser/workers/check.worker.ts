import { runCheck } from "@/lib/rules/checks";
import { serve } from "./serve";

const api = { runCheck };

export type CheckApi = typeof api;
serve(api);
