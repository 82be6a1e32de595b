import { WorkerConnection } from "./connection";
import type { ContextApi } from "./context.worker";

export const contextWorker = new WorkerConnection<ContextApi>(
  () => new Worker(new URL("./context.worker.ts", import.meta.url), { type: "module" }),
);
