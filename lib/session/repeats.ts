import type { ModelTurn, Run, Series, Session } from "./types";

// A repeat's runs are kept beside the turns, so that hundreds of them are not hundreds of branches.

/** The turn whose repeat this turn shows: its own, or the one that it was opened from. */
export function repeatedTurn({ series, runs }: Pick<Session, "series" | "runs">, turnId: number): number {
  const opened = runs?.find(({ openedAs }) => openedAs === turnId);
  return series?.find(({ id }) => id === opened?.series)?.turn ?? turnId;
}

/** The baseline comes first. */
export function seriesOn({ series = [] }: Pick<Session, "series">, turnId: number): Series[] {
  return series.filter(({ turn }) => turn === turnId);
}

export function runsIn({ runs = [] }: Pick<Session, "runs">, series: Series[]): Run[] {
  const ids = new Set(series.map(({ id }) => id));
  return runs.filter((run) => ids.has(run.series));
}

/** The run as the turn that it would be, if it were added to the session now. */
export function runAsTurn({ turns }: Pick<Session, "turns">, { turn, setup, request }: Series, run: Run): ModelTurn {
  const parent = turns[turn]?.parent ?? null;
  return { kind: "model", id: turns.length, parent, setup, exchange: { ...run.exchange, request } };
}

export function withoutRequest({ request, ...exchange }: ModelTurn["exchange"]): Run["exchange"] {
  return exchange;
}

/** Each run with the turn that it would be. */
export function runTurns(session: Session): { run: Run; turn: ModelTurn }[] {
  const byId = new Map(session.series?.map((series) => [series.id, series]));
  return (session.runs ?? []).map((run) => ({ run, turn: runAsTurn(session, byId.get(run.series) as Series, run) }));
}

/** The session with each run's response rewritten as a turn's would be. */
export function withRunsRewritten(session: Session, rewrite: (turn: ModelTurn) => ModelTurn): Session {
  if (!session.runs) return session;
  const runs = runTurns(session).map(({ run, turn }) => ({ ...run, exchange: withoutRequest(rewrite(turn).exchange) }));
  return { ...session, runs };
}

/** Empty lists are left out, so that a session without repeats is as it was before any. */
export function withRepeats({ series: _, runs: __, ...session }: Session, series: Series[], runs: Run[]): Session {
  return { ...session, ...(series.length > 0 && { series }), ...(runs.length > 0 && { runs }) };
}
