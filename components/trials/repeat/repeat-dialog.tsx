import { type ReactNode, useState } from "react";
import { useRepeat } from "@/lib/browser/repeat-store";
import { useSession } from "@/lib/browser/session-store";
import { openDialog, useView } from "@/lib/browser/view-store";
import { listOf } from "@/lib/schema/wording";
import { seriesOn } from "@/lib/session/repeats";
import type { FullSetup } from "@/lib/session/tree";
import type { Session } from "@/lib/session/types";
import type { Change } from "@/lib/trials/repeat/change";
import { differences, modelName } from "@/lib/trials/repeat/differences";
import { type Baseline, baselineSetup } from "@/lib/trials/repeat/requests";
import { presentSetup, type RepeatableTurn } from "@/lib/trials/repeat/setup";
import { Button } from "../../ui/button";
import { Dialog } from "../../ui/dialog";
import { Notice, Sentence } from "../../ui/notice";
import { ResultsTable } from "./results-table";
import { RunControls, type RunSize } from "./run-controls";
import { RunProgress } from "./run-progress";
import { SeriesList } from "./series-list";
import { usePlan } from "./use-plan";
import { useResults } from "./use-results";
import { VariantDrafts } from "./variant-drafts";

const NO_CHANGES: Change[] = [];

export function RepeatDialog(): ReactNode {
  const turnId = useView((view) => view.dialogTurn);
  const turn = useSession(({ session }) => session.turns[turnId ?? -1]);
  return (turn?.kind === "model" || turn?.kind === "imported") && <Repeat turn={turn} />;
}

function Repeat({ turn }: { turn: RepeatableTurn }): ReactNode {
  const session = useSession((state) => state.session);
  const progress = useRepeat((state) => state.progress);
  const changes = useRepeat(({ drafts }) => drafts[turn.id] ?? NO_CHANGES);
  const [size, setSize] = useState<RunSize>({ count: "20", concurrency: 4 });
  const [refusal, setRefusal] = useState<string>();
  const { plan, isStale } = usePlan(turn, changes);
  const made = plan instanceof Error ? undefined : plan;
  const results = useResults(turn.id);
  const counted = results instanceof Error ? undefined : results;
  const series = seriesOn(session, turn.id);
  const setup = baselineSetup(session, turn);
  const problem = plan instanceof Error ? plan.message : refusal;
  const footer = progress ? (
    <RunProgress progress={progress} />
  ) : (
    <RunControls turn={turn} plan={made} isStale={isStale} size={size} onSize={setSize} onRefusal={setRefusal} />
  );
  return (
    <Dialog
      title="Repeat this turn"
      description="The same request, many times, to see how often each thing happens. No tool is run."
      isWide
      footer={footer}
    >
      {problem && (
        <Notice tone="bad" role="alert" className="flex flex-wrap items-center justify-between gap-2">
          <p>
            <Sentence>{problem}</Sentence>
          </p>
          <Button onClick={() => openDialog("model")}>Model settings</Button>
        </Notice>
      )}
      {series.length === 0 && <BaselineWords setup={setup} baseline={made?.baseline} />}
      {counted && <SeriesList {...counted} />}
      <Drift session={session} setup={setup} />
      {!progress && (
        <VariantDrafts turnId={turn.id} baseline={setup} changes={changes} earlier={series.length || 1} plan={made} />
      )}
      {series.length > 0 && !results && <p className="animate-pulse text-muted text-sm">Counting…</p>}
      {results instanceof Error && <Notice tone="bad">The runs could not be checked. {results.message}</Notice>}
      {counted?.outcomes.some(({ length }) => length > 0) && <ResultsTable {...counted} />}
    </Dialog>
  );
}

function BaselineWords({ setup, baseline }: { setup: FullSetup; baseline?: Baseline }): ReactNode {
  const request = baseline?.isExact
    ? "This turn's own request, byte for byte,"
    : "A request composed from the conversation before this turn,";
  return (
    <>
      <p className="wrap-anywhere min-h-5 text-sm">
        <span className="mr-2 font-semibold">Baseline</span>
        {baseline && <Sentence>{`${request} to ${modelName(setup.connection)}.`}</Sentence>}
      </p>
      {setup.connection.kind === "simulated" && (
        <Notice tone="warn">
          The simulated model gives the same answer every time. Its runs say nothing about real models.
        </Notice>
      )}
    </>
  );
}

function Drift({ session, setup }: { session: Session; setup: FullSetup }): ReactNode {
  const changed = differences(setup, presentSetup(session));
  if (changed.length === 0) return null;
  return (
    <Notice>
      <Sentence>{`The session has changed since this turn: it now has ${listOf(changed, "and")}. The baseline stays as the turn was.`}</Sentence>
    </Notice>
  );
}
