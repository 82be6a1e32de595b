import { proxy } from "comlink";
import type { Runner } from "@/lib/loop/runner";
import type { CallToCheck, Verdict } from "@/lib/rules/verdict";
import type { Connection } from "@/lib/session/types";
import type { CheckApi } from "./check.worker";
import { WorkerConnection } from "./connection";
import type { ExchangeApi } from "./exchange.worker";
import type { TransferApi } from "./transfer.worker";

export const exchangeWorker = new WorkerConnection<ExchangeApi>(
  () => new Worker(new URL("./exchange.worker.ts", import.meta.url), { type: "module" }),
);
const checkWorker = new WorkerConnection<CheckApi>(
  () => new Worker(new URL("./check.worker.ts", import.meta.url), { type: "module" }),
);
export const transferWorker = new WorkerConnection<TransferApi>(
  () => new Worker(new URL("./transfer.worker.ts", import.meta.url), { type: "module" }),
);

/** Loads what a request will need, so that Send is quick and goes on working if the network does not. */
export function preloadWorkers(connection: Connection): void {
  // Whatever fails to load here is tried again, and reported, when it is needed.
  Promise.allSettled([exchangeWorker.call((api) => api.preload(connection)), checkWorker.call((api) => api.ready())]);
}

const CHECK_TIME_LIMIT_MS = 2000;
const EXTRA_MS_PER_CHARACTER = 0.003;

async function checkWithinTimeLimit(subject: CallToCheck): Promise<Verdict> {
  const limit = CHECK_TIME_LIMIT_MS + subject.call.argumentsText.length * EXTRA_MS_PER_CHARACTER;
  const tooSlow = `Checking was stopped after ${Math.round(limit / 1000)} s. A \`pattern\` in the schema may backtrack without end.`;
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await checkWorker.call((api) => api.ready());
    timer = setTimeout(() => checkWorker.end(new Error(tooSlow)), limit);
    return await checkWorker.call((api) => api.checkCall(subject));
  } catch (error) {
    return {
      json: "unchecked",
      tool: subject.tool ? "pass" : "fail",
      schema: "unchecked",
      problems: [(error as Error).message],
    };
  } finally {
    clearTimeout(timer);
  }
}

let lastCheck: Promise<unknown> = Promise.resolve();
let requestCount = 0;

export const workerRunner: Runner = {
  compose: (plan) => exchangeWorker.call((api) => api.compose(plan)),

  async send(outgoing, body, { signal, onProgress }) {
    // React draws the new turn in a microtask. Letting it go first keeps a fast response from competing with it.
    await Promise.resolve();
    const id = requestCount++;
    const stop = (): unknown => exchangeWorker.call((api) => api.stop(id));
    signal.addEventListener("abort", stop);
    try {
      return await exchangeWorker.call((api) => api.send(id, outgoing, body, proxy(onProgress)));
    } finally {
      signal.removeEventListener("abort", stop);
    }
  },

  // One at a time, so that a check that never ends takes no other with it.
  check(subject) {
    const verdict = lastCheck.then(() => checkWithinTimeLimit(subject));
    lastCheck = verdict;
    return verdict;
  },
};
