import "./no-eval";
import { estimateRequest } from "@/lib/context/estimate";
import { estimatePlan } from "@/lib/context/estimate-plan";
import { countByProvider } from "@/lib/context/provider-count";
import type { Split } from "@/lib/context/split";
import { estimateDefinition } from "@/lib/context/tool-estimate";
import type { WireId } from "@/lib/session/types";
import { serve } from "./serve";

const api = {
  estimatePlan,
  countByProvider,

  estimateDefinitions(wire: WireId, model: string, texts: readonly string[]): number[] {
    return texts.map((text) => estimateDefinition(wire, model, text));
  },

  /** Undefined for a body that is not JSON, as one that was edited or not imported may be. */
  splitOf(wire: WireId, model: string, body: string): Split | undefined {
    try {
      return estimateRequest(wire, model, body).split;
    } catch {
      return undefined;
    }
  },
};

export type ContextApi = typeof api;
serve(api);
