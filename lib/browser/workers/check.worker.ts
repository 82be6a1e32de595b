import { expose } from "comlink";
import { runCheck } from "@/lib/rules/checks";

const api = { ready: (): void => undefined, runCheck };

export type CheckApi = typeof api;
expose(api);
