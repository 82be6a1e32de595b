import type { MockOutcome, MockRequest } from "@/lib/loop/mocks/mock";
import { STOPPED } from "@/lib/loop/mocks/run-mock";
import { oneAtATime } from "@/lib/loop/one-at-a-time";
import { mockLimit } from "@/lib/loop/time-limits";
import { WorkerConnection } from "./connection";
import type { MockApi } from "./mock.worker";

const worker = new WorkerConnection<MockApi>(
  () => new Worker(new URL("./mock.worker.ts", import.meta.url), { type: "module" }),
);
const inTurn = oneAtATime();

/** Never rejects. Mocks run one at a time, so that ending one takes no other with it. */
export function evaluateInWorker(request: MockRequest, signal: AbortSignal): Promise<MockOutcome> {
  const evaluated = inTurn(() => (signal.aborted ? STOPPED : withinTimeLimit(request, signal)));

  return new Promise((resolve) => {
    // Also while it waits for its turn.
    const stop = (): void => resolve(STOPPED);
    signal.addEventListener("abort", stop);
    evaluated.then(resolve).finally(() => signal.removeEventListener("abort", stop));
  });
}

async function withinTimeLimit(request: MockRequest, signal: AbortSignal): Promise<MockOutcome> {
  const { kind } = request.mock;
  const { ms, tooSlow } = mockLimit(kind);
  const stop = (): void => worker.end(new Error("Stopped."));
  signal.addEventListener("abort", stop);
  try {
    await worker.call((api) => api.prepareFor(kind)).catch(failToLoad);
    return await worker.callWithin<MockOutcome>(ms, tooSlow, (api) => api.evaluateMock(request));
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
