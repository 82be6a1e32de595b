import "./no-eval";
import type { Outgoing } from "@/lib/models/address";
import { composeRequest } from "@/lib/models/compose/compose";
import { providerModel } from "@/lib/models/compose/sdk-request";
import type { Progress } from "@/lib/models/intake";
import { listModels } from "@/lib/models/list-models";
import { type Sent, sendRequest } from "@/lib/models/send";
import type { Connection } from "@/lib/session/types";
import type { LoadedModel } from "../model-store";
import { serve } from "./serve";

const inFlight = new Map<number, AbortController>();

const modelHost = (): Promise<typeof import("../model-host/host")> => import("../model-host/host");
const inBrowser: typeof fetch = async (url, init) => (await modelHost()).answer(url, init);

const api = {
  compose: composeRequest,
  listModels,
  loadModel: async (name: string, file: Blob): Promise<LoadedModel> => (await modelHost()).loadModel(name, file),
  unloadModel: async (): Promise<void> => (await modelHost()).unloadModel(),

  async preload(connection: Connection): Promise<void> {
    await providerModel(connection, fetch);
    if (connection.kind === "simulated") await import("@/lib/models/simulated/fetch");
  },

  async send(
    id: number,
    outgoing: Outgoing,
    body: string,
    paced: boolean,
    report: (progress: Progress) => unknown,
  ): Promise<Sent> {
    const controller = new AbortController();
    inFlight.set(id, controller);
    let lastReport: unknown;
    const onProgress = (progress: Progress): void => {
      lastReport = report(progress);
    };
    try {
      return await sendRequest(outgoing, body, { signal: controller.signal, onProgress, paced, inBrowser });
    } finally {
      inFlight.delete(id);
      // Reports travel on a channel of their own, and the last must not arrive after the ending.
      await lastReport;
    }
  },

  stop(id: number): void {
    inFlight.get(id)?.abort();
  },
};

export type ExchangeApi = typeof api;
serve(api);
