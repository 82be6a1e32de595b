import { TIME_LIMIT_MS, TOO_SLOW } from "@/lib/loop/mocks/limits";
import type { MockOutcome, MockRequest } from "@/lib/loop/mocks/mock";
import { STOPPED } from "@/lib/loop/mocks/run-mock";
import { WorkerConnection } from "./connection";
import type { MockApi } from "./mock.worker";

/** The sandbox stops a function itself, and then keeps what it printed. This gives it the time to. */
const FUNCTION_GRACE_MS = 1000;

const worker = new WorkerConnection<MockApi>(
  () => new Worker(new URL("./mock.worker.ts", import.meta.url), { type: "module" }),
);
let last: Promise<unknown> = Promise.resolve();

/** Never rejects. Mocks run one at a time, so that ending one takes no other with it. */
export function evaluateInWorker(request: MockRequest, signal: AbortSignal): Promise<MockOutcome> {
  const evaluated = last.then(() => (signal.aborted ? STOPPED : withinTimeLimit(request, signal)));
  last = evaluated;
  return new Promise((resolve) => {
    // Also while it waits for its turn.
    const stop = (): void => resolve(STOPPED);
    signal.addEventListener("abort", stop);
    evaluated.then(resolve).finally(() => signal.removeEventListener("abort", stop));
  });
}

async function withinTimeLimit(request: MockRequest, signal: AbortSignal): Promise<MockOutcome> {
  const { kind } = request.mock;
  const tooSlow = kind === "function" || kind === "schema" ? TOO_SLOW[kind] : TOO_SLOW.cases;
  const stop = (): void => worker.end(new Error("Stopped."));
  signal.addEventListener("abort", stop);
  try {
    await worker.call((api) => api.prepareFor(kind)).catch(failToLoad);
    const limit = TIME_LIMIT_MS + (kind === "function" ? FUNCTION_GRACE_MS : 0);
    return await worker.callWithin<MockOutcome>(limit, tooSlow, (api) => api.evaluateMock(request));
  } catch (error) {
    // A worker remembers a failed import, so the next try gets a new one.
    stop();
    return signal.aborted ? STOPPED : { kind: "failed", message: (error as Error).message };
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

function failToLoad(cause: unknown): never {
  throw new Error("What runs this mock could not be loaded. Check that this site is reachable, and try again.", {
    cause,
  });
}
