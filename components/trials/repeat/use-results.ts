import { useCallback } from "react";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { seriesOn } from "@/lib/session/repeats";
import type { Series, Session } from "@/lib/session/types";
import { type Outcome, outcomesOf } from "@/lib/trials/repeat/outcome";
import { type Tally, tally } from "@/lib/trials/repeat/tally";
import { useAwaited } from "../../ui/use-awaited";

export interface Counted {
  series: Series[];
  /** For each series. */
  outcomes: Outcome[][];
  table: Tally;
}

async function count(session: Session, turnId: number): Promise<Counted> {
  const series = seriesOn(session, turnId);
  const outcomes: Outcome[][] = [];
  for (const one of series) outcomes.push(await outcomesOf(workerRunner, session, one));
  return { series, outcomes, table: tally(outcomes) };
}

/** Undefined until the runs have been counted once. */
export function useResults(turnId: number): Counted | Error | undefined {
  const series = useSession(({ session }) => session.series);
  const runs = useSession(({ session }) => session.runs);
  const ask = useCallback(
    () => count({ ...currentSession(), series, runs }, turnId).catch((error: Error) => error),
    [series, runs, turnId],
  );
  return useAwaited(turnId, ask);
}
