import type { SdkReplay } from "@/lib/models/sdk-reading/read-with-sdk";
import { WorkerConnection } from "./connection";
import type { SdkApi, SdkComparison } from "./sdk.worker";

const TIME_LIMIT_MS = 20_000;
const TOO_SLOW = `The AI SDK was stopped after ${TIME_LIMIT_MS / 1000} s, because this response is too long for it. The other views show all of it.`;

const worker = new WorkerConnection<SdkApi>(
  () => new Worker(new URL("./sdk.worker.ts", import.meta.url), { type: "module" }),
);

/** Rejects, with a message for the user, if it is stopped or takes too long. Either ends the worker. */
export async function compareInWorker(replay: SdkReplay, signal: AbortSignal): Promise<SdkComparison> {
  const stop = (): void => worker.end(new Error("Stopped before the AI SDK had read the response."));
  signal.addEventListener("abort", stop);
  try {
    return await worker.callWithin(TIME_LIMIT_MS, TOO_SLOW, (api) => api.compare(replay));
  } catch (error) {
    // A worker remembers a failed import, so the next try gets a new one.
    if (!signal.aborted) stop();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}
