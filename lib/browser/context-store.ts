import { create } from "zustand";
import type { PlanEstimate } from "@/lib/context/estimate-plan";
import type { Endpoint, Session } from "@/lib/session/types";

interface ContextState {
  /** By tool id. */
  toolTokens?: Map<number, number>;
  /** It stays while a newer one is being made. */
  next?: { estimate: PlanEstimate; awaitsResults: boolean };
  /** Why the next request cannot be estimated. */
  problem?: string;
  /** The provider's count of the next request of `session`. With neither a count nor a problem, it is on its way. */
  counted?: { session: Session; tokens?: number; problem?: string };
  /** The endpoint was asked for its window. Without a problem, the answer is on its way. */
  lookup?: { endpoint: Endpoint; problem?: string };
}

/** The first screen reads it, so what fills it is elsewhere. */
export const useContextTax = create<ContextState>(() => ({}));
