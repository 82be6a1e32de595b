import { useCallback } from "react";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { contextWorker } from "@/lib/browser/workers/context-client";
import { totalOf } from "@/lib/context/split";
import { modelOf } from "@/lib/session/connection";
import type { Change } from "@/lib/trials/repeat/change";
import { type Plan, planRepeat } from "@/lib/trials/repeat/plan";
import type { Prepared } from "@/lib/trials/repeat/requests";
import type { RepeatableTurn } from "@/lib/trials/repeat/setup";
import { useAwaited } from "../../ui/use-awaited";

export interface EstimatedPlan extends Plan {
  /** For one of each of the requests. */
  inputTokens: (number | undefined)[];
}

async function estimate({ setup: { connection }, composed }: Prepared): Promise<number | undefined> {
  const split = await contextWorker.call((api) => api.splitOf(connection.wire, modelOf(connection), composed.body));
  return split && totalOf(split);
}

async function estimatedPlan(turn: RepeatableTurn, changes: Change[]): Promise<EstimatedPlan> {
  const plan = await planRepeat(workerRunner, currentSession(), turn, changes);
  return { ...plan, inputTokens: await Promise.all(plan.requests.map(estimate)) };
}

/** While `isStale`, the plan is that of the variants as they were a moment ago. */
export function usePlan(turn: RepeatableTurn, changes: Change[]): { plan?: EstimatedPlan | Error; isStale: boolean } {
  const series = useSession(({ session }) => session.series);
  const ask = useCallback(
    async () => ({ series, changes, plan: await estimatedPlan(turn, changes).catch((error: Error) => error) }),
    [turn, changes, series],
  );
  const answer = useAwaited(turn, ask);
  return { plan: answer?.plan, isStale: answer?.changes !== changes || answer.series !== series };
}
