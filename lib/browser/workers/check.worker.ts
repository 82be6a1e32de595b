import { expose } from "comlink";
import { checkCall } from "@/lib/rules/check-call";

const api = { ready: (): void => undefined, checkCall };

export type CheckApi = typeof api;
expose(api);
