import { create } from "zustand";
import type { Api } from "@/lib/import/openapi/read-api";
import { openDialog } from "./view-store";
import { WorkerConnection } from "./workers/connection";
import type { OpenApiApi } from "./workers/openapi.worker";

const BASE_SECONDS = 20;
const CHARACTERS_PER_FURTHER_SECOND = 200_000;

/** The description whose tools are being chosen from. `serial` tells it from one that it replaces. */
export const useApiOffer = create<{ api?: Api; serial: number }>(() => ({ serial: 0 }));

/** Opens the picker on an API description. False if the text is something else. It throws with a message for the user. */
export async function offerApi(text: string): Promise<boolean> {
  const api = await readInWorker(text);
  if (!api) return false;
  useApiOffer.setState(({ serial }) => ({ api, serial: serial + 1 }));
  openDialog("openapi");
  return true;
}

/** The worker lasts for one description, which can take a lot of memory. */
async function readInWorker(text: string): Promise<Api | undefined> {
  const worker = new WorkerConnection<OpenApiApi>(
    () => new Worker(new URL("./workers/openapi.worker.ts", import.meta.url), { type: "module" }),
  );
  const seconds = BASE_SECONDS + Math.floor(text.length / CHARACTERS_PER_FURTHER_SECOND);
  const tooSlow = `Reading was stopped after ${seconds} s. A \`pattern\` may backtrack without end on an example.`;
  try {
    return await worker.callWithin(seconds * 1000, tooSlow, (api) => api.readApi(text));
  } finally {
    worker.end(new Error("The description has been read."));
  }
}
