import { proxy } from "comlink";
import type { Runner } from "@/lib/loop/runner";
import type { Connection } from "@/lib/session/types";
import { realTools } from "../real-tools";
import { Checker } from "./checker";
import { WorkerConnection } from "./connection";
import type { ExchangeApi } from "./exchange.worker";
import type { ImportApi } from "./import.worker";
import { evaluateInWorker } from "./mock-client";
import type { ShareApi } from "./share.worker";

export const exchangeWorker = new WorkerConnection<ExchangeApi>(
  () => new Worker(new URL("./exchange.worker.ts", import.meta.url), { type: "module" }),
);
const checker = new Checker();
export const importWorker = new WorkerConnection<ImportApi>(
  () => new Worker(new URL("./import.worker.ts", import.meta.url), { type: "module" }),
);
export const shareWorker = new WorkerConnection<ShareApi>(
  () => new Worker(new URL("./share.worker.ts", import.meta.url), { type: "module" }),
);

/** Loads what a request will need, so that Send is quick and goes on working if the network does not. */
export function preloadWorkers(connection: Connection): void {
  // Whatever fails to load here is tried again, and reported, when it is needed.
  Promise.allSettled([exchangeWorker.call((api) => api.preload(connection)), checker.ready()]);
}

let requestCount = 0;

export const workerRunner: Runner = {
  compose: (plan) => exchangeWorker.call((api) => api.compose(plan)),

  async send(outgoing, body, { signal, onProgress, paced = true }) {
    // React draws the new turn in a microtask. Letting it go first keeps a fast response from competing with it.
    await Promise.resolve();
    const id = requestCount++;
    const stop = (): unknown => exchangeWorker.call((api) => api.stop(id));
    signal.addEventListener("abort", stop);
    try {
      return await exchangeWorker.call((api) => api.send(id, outgoing, body, paced, proxy(onProgress)));
    } finally {
      signal.removeEventListener("abort", stop);
    }
  },

  check: (name, subject) => checker.check(name, subject),
  evaluateMock: evaluateInWorker,
  realTools,
};
