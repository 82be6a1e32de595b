import { useCallback, useMemo } from "react";
import { contextWorker } from "@/lib/browser/workers/context-client";
import { sumOf, totalOf } from "@/lib/context/split";
import type { BfclCase } from "@/lib/import/bfcl/types";
import { planRequest } from "@/lib/models/compose/plan";
import { type ModelSetup, sessionOf } from "@/lib/trials/bfcl/session";
import { useAwaited } from "../../ui/use-awaited";

/** Each is composed and counted. Of more cases than this, as many are taken at even steps. */
const MOST_COUNTED = 100;

function estimatorFor(model: ModelSetup): (cases: BfclCase[]) => Promise<number> {
  const known = new WeakMap<BfclCase, Promise<number>>();
  const estimate = async (one: BfclCase): Promise<number> => {
    const plan = planRequest(sessionOf(one, model));
    return totalOf((await contextWorker.call((api) => api.estimatePlan(plan))).split);
  };
  return async (cases) => {
    const step = Math.ceil(cases.length / MOST_COUNTED);
    const sample = cases.filter((_, position) => position % step === 0);
    for (const one of sample) if (!known.has(one)) known.set(one, estimate(one));
    const counts = await Promise.all(sample.map((one) => known.get(one) ?? 0));
    return Math.round((sumOf(counts) * cases.length) / Math.max(1, sample.length));
  };
}

/** The estimate for all these requests, or why they cannot be made. Both arguments have to be memoised. */
export function useInputTokens(cases: BfclCase[], model: ModelSetup): number | Error | undefined {
  const estimator = useMemo(() => estimatorFor(model), [model]);
  const ask = useCallback(() => estimator(cases).catch((error: Error) => error), [estimator, cases]);
  return useAwaited(ask, ask);
}
