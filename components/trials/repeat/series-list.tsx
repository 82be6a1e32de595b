import { type ReactNode, useState } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { adoptVariant, deleteSeries } from "@/lib/browser/repeat-actions";
import { useRepeat } from "@/lib/browser/repeat-store";
import { useSession } from "@/lib/browser/session-store";
import type { Failure } from "@/lib/models/failure";
import { counted, listOf } from "@/lib/schema/wording";
import type { Series } from "@/lib/session/types";
import { differences, modelName } from "@/lib/trials/repeat/differences";
import type { Outcome } from "@/lib/trials/repeat/outcome";
import { fullSetup } from "@/lib/trials/repeat/setup";
import type { Tally } from "@/lib/trials/repeat/tally";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";
import { Notice, Sentence } from "../../ui/notice";
import type { Counted } from "./use-results";
import { seriesName, standsOut, verdictSentence } from "./words";

/** What each column is, and how it fared. */
export function SeriesList({ series, outcomes, table }: Counted): ReactNode {
  const texts = useSession(({ session }) => session.texts);
  const givenUp = useRepeat((state) => state.givenUp);
  const [baseline] = series;
  if (!baseline) return null;
  const about = ({ id, setup }: Series): string =>
    id === baseline.id
      ? modelName(setup.connection)
      : listOf(differences(fullSetup(texts, baseline.setup), fullSetup(texts, setup)), "and");
  return (
    <>
      <ul className="space-y-2.5 text-sm">
        {series.map((one, column) => {
          const verdict = verdictOn(table, column);
          const cause = givenUp[one.id];
          return (
            <li key={one.id} aria-label={seriesName(column)} className="wrap-anywhere space-y-0.5">
              <div className="flex items-start gap-2">
                <p className="mr-auto pt-0.5">
                  <span className="mr-2 font-semibold">{seriesName(column)}</span>
                  <Sentence>{about(one)}</Sentence>{" "}
                  {one.setup.connection.kind === "simulated" && <Badge tone="warn">simulated</Badge>}
                </p>
                <SeriesActions baseline={baseline} series={one} />
              </div>
              <p className="text-muted text-xs">
                {countWords(outcomes[column] ?? [])} <span className="text-ink">{verdict}</span>
              </p>
              {cause && <GivenUp cause={cause} />}
            </li>
          );
        })}
      </ul>
      {series.some(({ setup }) => setup.connection.kind === "simulated") && (
        <Notice tone="warn">Runs on the simulated model say nothing about real ones.</Notice>
      )}
    </>
  );
}

function verdictOn({ sound, tools, arguments: byArguments, findings }: Tally, column: number): string | undefined {
  const [baseline, variant] = [sound.cells[0], sound.cells[column]];
  const differs = [...tools, ...byArguments, ...findings].some(({ cells }) => standsOut(cells[column]?.comparison));
  return baseline && variant && verdictSentence(baseline, variant, differs);
}

function countWords(outcomes: Outcome[]): string {
  const failed = outcomes.filter(({ failure }) => failure).length;
  const retries = outcomes.reduce((sum, { run }) => sum + (run.retries ?? 0), 0);
  const parts = [
    counted(outcomes.length - failed, "answer"),
    failed > 0 && counted(failed, "transport failure"),
    retries > 0 && `${counted(retries, "request")} retried after a wait`,
  ];
  return `${parts.filter(Boolean).join(", ")}.`;
}

function SeriesActions({ baseline, series }: { baseline: Series; series: Series }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const [isAsking, setAsking] = useState(false);
  const isBaseline = series === baseline;
  const what = isBaseline ? "Delete all" : "Delete";
  return (
    <div className="-mr-1.5 flex">
      {!isBaseline && (
        <Button
          tone="small"
          className="font-medium text-accent!"
          title="Make this change in the session"
          unavailable={busy}
          onClick={() => adoptVariant(baseline, series)}
        >
          Adopt
        </Button>
      )}
      <Button
        tone="small"
        className={isAsking ? "text-bad!" : undefined}
        unavailable={busy}
        onBlur={() => setAsking(false)}
        onClick={() => (isAsking ? deleteSeries(series) : setAsking(true))}
      >
        {isAsking ? `${what} for good?` : what}
      </Button>
    </div>
  );
}

function GivenUp({ cause: { title, words, advice } }: { cause: Failure }): ReactNode {
  return (
    <Notice tone="bad" role="alert" className="mt-1.5 space-y-1">
      <p className="font-medium">{title}, so the rest were not sent.</p>
      {words && <p className="max-h-24 overflow-y-auto whitespace-pre-wrap font-mono text-xs">{words}</p>}
      <p>
        <Sentence>{advice}</Sentence>
      </p>
    </Notice>
  );
}
