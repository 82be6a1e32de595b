import { create } from "zustand";
import type { ChatTemplate } from "@/lib/prompt/template";

export interface LoadedModel {
  name: string;
  /** In tokens. */
  window: number;
  template?: ChatTemplate;
  usesGpu: boolean;
  threads: number;
  /** Why it runs on the CPU although there is WebGPU. */
  gpuProblem?: string;
}

interface BrowserModelState {
  loaded?: LoadedModel;
  work?: { kind: "download"; received: number; total: number } | { kind: "load"; name: string };
  /** The size of the default model's copy in this browser, or null if there is none. Unset until it is looked for. */
  cachedBytes?: number | null;
  problem?: string;
}

/** The model that runs in this tab. Only a click loads one, and no session holds any of this. */
export const useBrowserModel = create<BrowserModelState>(() => ({}));
