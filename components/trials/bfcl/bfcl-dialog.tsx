import { type ReactNode, useMemo, useState } from "react";
import { stopCases } from "@/lib/browser/bfcl-actions";
import { useBfcl } from "@/lib/browser/bfcl-store";
import type { BfclCase } from "@/lib/import/bfcl/types";
import { counted } from "@/lib/schema/wording";
import { Dialog } from "../../ui/dialog";
import { Checkbox } from "../../ui/field";
import { FixedRows } from "../../ui/fixed-rows";
import { Notice, Sentence } from "../../ui/notice";
import { RunProgress } from "../repeat/run-progress";
import { CaseRow, questionOf, ROW_HEIGHT } from "./case-row";
import { RunControls } from "./run-controls";
import { ScoreSummary } from "./score-summary";

function chosenCases(cases: BfclCase[], filter: string, limit: string): BfclCase[] {
  const sought = filter.trim().toLowerCase();
  const found = cases.filter((one) => `${one.id}\n${questionOf(one)}`.toLowerCase().includes(sought));
  return limit === "" ? found : found.slice(0, Number(limit));
}

export function BfclDialog(): ReactNode {
  const { cases, results, progress, gaveUp, filter, limit, showsOnlyFailed, openedId } = useBfcl();
  const chosen = useMemo(() => chosenCases(cases, filter, limit), [cases, filter, limit]);
  const listed = showsOnlyFailed ? chosen.filter(({ id }) => results.get(id)?.failures.length) : chosen;
  const [openedPosition] = useState(() => listed.findIndex(({ id }) => id === openedId));
  const footer = progress ? <RunProgress progress={progress} onStop={stopCases} /> : <RunControls chosen={chosen} />;
  return (
    <Dialog
      title="Berkeley Function Calling Leaderboard"
      description={`${counted(cases.length, "case")}, each scored on one model turn. The list lasts as long as this tab.`}
      isWide
      footer={footer}
    >
      <ScoreSummary />
      {gaveUp && (
        <Notice role="alert" tone="bad">
          <Sentence>{`The run was given up. ${gaveUp}`}</Sentence>
        </Notice>
      )}
      <Choice />
      <FixedRows
        role="list"
        aria-label="Cases"
        count={listed.length}
        rowHeight={ROW_HEIGHT}
        reveal={openedPosition < 0 ? undefined : openedPosition}
        centres
        className="h-[min(24rem,42vh)] rounded-md border"
      >
        {(position) => {
          const one = listed[position] as BfclCase;
          return <CaseRow key={one.id} bfcl={one} result={results.get(one.id)} />;
        }}
      </FixedRows>
    </Dialog>
  );
}

function Choice(): ReactNode {
  const { filter, limit, showsOnlyFailed, model } = useBfcl();
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <input
        type="search"
        aria-label="Filter the cases"
        placeholder="Filter by id or question"
        className="control min-w-48 flex-1"
        value={filter}
        onChange={({ target }) => useBfcl.setState({ filter: target.value })}
      />
      <label className="flex items-center gap-2 whitespace-nowrap text-sm">
        Only the first
        <input
          inputMode="numeric"
          placeholder="all"
          className="control w-16! tabular-nums"
          value={limit}
          onChange={({ target }) => useBfcl.setState({ limit: target.value.replace(/\D/g, "") })}
        />
      </label>
      {model && (
        <Checkbox checked={showsOnlyFailed} onChange={(checked) => useBfcl.setState({ showsOnlyFailed: checked })}>
          List only failures
        </Checkbox>
      )}
    </div>
  );
}
