import { withRepeats } from "@/lib/session/repeats";
import type { Run, Series, Session } from "@/lib/session/types";

export const withoutRepeats = (session: Session): Session => withRepeats(session, [], []);

/**
 * The repeats that belong to a branch, whose turns get `newIds`. One whose own turn is left behind goes with a run of
 * it that was opened on the branch. Set-ups and requests still refer to the whole session.
 */
export function repeatsOnBranch(
  { series = [], runs = [] }: Session,
  newIds: ReadonlyMap<unknown, number>,
): { series: Series[]; runs: Run[] } {
  const turnOfSeries = new Map(series.map(({ id, turn }) => [id, turn]));
  const anchors = new Map<unknown, number | undefined>(newIds);
  for (const run of runs) {
    if (newIds.has(run.openedAs)) anchors.set(turnOfSeries.get(run.series), newIds.get(run.openedAs));
  }
  const kept = series.flatMap((one) => {
    const turn = anchors.get(one.turn);
    return turn === undefined ? [] : [{ ...one, turn }];
  });
  const keptRuns = runs
    .filter((run) => anchors.has(turnOfSeries.get(run.series)))
    .map(({ openedAs, ...run }) => (newIds.has(openedAs) ? { ...run, openedAs: newIds.get(openedAs) } : run));
  return { series: kept, runs: keptRuns };
}
