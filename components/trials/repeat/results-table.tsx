import clsx from "clsx";
import { Fragment, type ReactNode, useState } from "react";
import { clipped, formatCount, withoutBackticks } from "@/lib/schema/wording";
import type { Outcome } from "@/lib/trials/repeat/outcome";
import { NO_CALL, type Row } from "@/lib/trials/repeat/tally";
import { Button } from "../../ui/button";
import { Sentence } from "../../ui/notice";
import { RateCell, type Tone } from "./rate-cell";
import { RunLinks } from "./run-links";
import type { Counted } from "./use-results";
import { seriesName, standsOut } from "./words";

const FIRST_ROWS = 5;
const MORE_ROWS = 50;
const LONGEST_LABEL = 600;
const SEVERITY_TONES = { error: "bad", warning: "warn", hint: "neutral" } as const;

export function ResultsTable({ series, outcomes, table }: Counted): ReactNode {
  return (
    <div className="space-y-2">
      <div className="overflow-x-auto rounded-lg border">
        <table
          aria-label="Outcomes"
          className="max-sm:labels-above w-full table-fixed text-sm"
          style={{ minWidth: `${5.5 * series.length}rem` }}
        >
          <thead>
            <tr className="text-left text-xs">
              <th
                scope="col"
                className={clsx("px-3 py-2 font-semibold max-sm:sr-only", series.length < 4 ? "w-2/5" : "w-1/4")}
              >
                Outcome
              </th>
              {series.map(({ id }, column) => (
                <th key={id} scope="col" className="flex-1 px-3 py-2 font-semibold">
                  {seriesName(column)}
                </th>
              ))}
            </tr>
          </thead>
          {table.tools.length > 0 && <Section rows={[table.sound]} outcomes={outcomes} tone="good" />}
          <Section title="By tool" rows={table.tools} outcomes={outcomes} tone="accent" isCode />
          <Section title="By arguments" rows={table.arguments} outcomes={outcomes} tone="accent" isCode />
          <Section title="By finding" rows={table.findings} outcomes={outcomes} tone="neutral" isCode />
          <Section
            title="Transport failures, out of all runs and not counted above"
            rows={table.failures}
            outcomes={outcomes}
            tone="neutral"
          />
        </table>
      </div>
      <p className="text-muted text-xs">
        Each range is a 95% Wilson interval. Choose a rate to open its runs.
        {series.length > 1 && " Chance is judged by Fisher's exact test, allowing for the number of rows."}
      </p>
    </div>
  );
}

interface SectionProps {
  title?: string;
  rows: Row[];
  outcomes: Outcome[][];
  tone: Tone;
  isCode?: boolean;
}

function Section({ title, rows, outcomes, tone, isCode }: SectionProps): ReactNode {
  const [limit, setLimit] = useState(FIRST_ROWS);
  const [chosen, setChosen] = useState<{ label: string; column: number }>();
  if (rows.length === 0) return null;
  const width = outcomes.length + 1;
  const shown = rows.filter(({ cells }, rank) => rank < limit || cells.some((cell) => standsOut(cell.comparison)));
  return (
    <tbody aria-label={title} className="border-t">
      {title && (
        <tr>
          <th
            scope="rowgroup"
            colSpan={width}
            className="flex-1 bg-sunken px-3 py-1 text-left font-medium text-muted text-xs"
          >
            {title}
          </th>
        </tr>
      )}
      {shown.map((row) => {
        const open = chosen?.label === row.label ? chosen.column : undefined;
        return (
          <Fragment key={row.label}>
            <tr className="not-first:border-t align-top">
              <RowLabel row={row} isCode={isCode && row.label !== NO_CALL} />
              {row.cells.map((cell, column) => (
                <RateCell
                  key={seriesName(column)}
                  cell={cell}
                  tone={row.severity ? SEVERITY_TONES[row.severity] : tone}
                  isOpen={open === column}
                  onToggle={() => setChosen(open === column ? undefined : { label: row.label, column })}
                />
              ))}
            </tr>
            {open !== undefined && (
              <tr>
                <td colSpan={width} className="px-3 pb-2">
                  <RunLinks key={open} members={row.cells[open]?.members ?? []} outcomes={outcomes[open] ?? []} />
                </td>
              </tr>
            )}
          </Fragment>
        );
      })}
      {shown.length < rows.length && (
        <tr>
          <td colSpan={width} className="px-1.5 pb-1">
            <Button tone="small" onClick={() => setLimit(limit + MORE_ROWS)}>
              Show more ({formatCount(rows.length - shown.length)} rarer)
            </Button>
          </td>
        </tr>
      )}
    </tbody>
  );
}

function RowLabel({ row: { label, detail }, isCode }: { row: Row; isCode?: boolean }): ReactNode {
  return (
    <th scope="row" className="wrap-anywhere px-3 py-1.5 max-sm:pb-0 text-left font-normal">
      <p
        title={clipped(label, LONGEST_LABEL)}
        className={clsx("line-clamp-5 whitespace-pre-line", isCode && "font-mono text-xs/5")}
      >
        {clipped(label, LONGEST_LABEL)}
      </p>
      {detail && (
        <p title={withoutBackticks(clipped(detail, LONGEST_LABEL))} className="line-clamp-2 text-muted text-xs">
          <Sentence>{clipped(detail, LONGEST_LABEL)}</Sentence>
        </p>
      )}
    </th>
  );
}
