import { type ReactNode, useCallback } from "react";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { seriesOn } from "@/lib/session/repeats";
import type { Series } from "@/lib/session/types";
import { type Outcome, outcomesOf } from "@/lib/trials/repeat/outcome";
import { type Tally, tally } from "@/lib/trials/repeat/tally";
import { Notice } from "../../ui/notice";
import { useAwaited } from "../../ui/use-awaited";
import { ResultsTable } from "./results-table";
import { SeriesList } from "./series-list";

export interface Counted {
  series: Series[];
  /** For each series. */
  outcomes: Outcome[][];
  table: Tally;
}

export function Results({ turnId }: { turnId: number }): ReactNode {
  const allSeries = useSession(({ session }) => session.series);
  const runs = useSession(({ session }) => session.runs);
  const count = useCallback(async (): Promise<Counted> => {
    const session = { ...currentSession(), series: allSeries, runs };
    const series = seriesOn(session, turnId);
    const outcomes: Outcome[][] = [];
    for (const one of series) outcomes.push(await outcomesOf(workerRunner, session, one));
    return { series, outcomes, table: tally(outcomes) };
  }, [allSeries, runs, turnId]);
  const answer = useAwaited(
    turnId,
    useCallback(() => count().catch((error: Error) => error), [count]),
  );
  if (!answer) return <p className="animate-pulse text-muted text-sm">Counting…</p>;
  if (answer instanceof Error) return <Notice tone="bad">The runs could not be checked. {answer.message}</Notice>;
  return (
    <>
      <SeriesList {...answer} />
      {answer.series.some(({ setup }) => setup.connection.kind === "simulated") && (
        <Notice tone="warn">Runs on the simulated model say nothing about real ones.</Notice>
      )}
      {answer.outcomes.some(({ length }) => length > 0) && <ResultsTable {...answer} />}
    </>
  );
}
