import { type ReactNode, useMemo, useState } from "react";
import { useToolTokens } from "@/lib/browser/tool-tokens";
import { asCode, formatCount } from "@/lib/schema/wording";
import { Button } from "../../ui/button";
import { FixedRows } from "../../ui/fixed-rows";
import { Notice, Sentence } from "../../ui/notice";
import type { Candidate } from "./candidate";
import { CandidateRow, ROW_HEIGHT } from "./candidate-row";
import { type Filter, tagCounts, useFiltered } from "./use-filter";

const MOST_ROWS_IN_VIEW = 8;

interface ToolPickerProps {
  /** Keep the list the same between renders: it is indexed and counted again when it changes. */
  candidates: readonly Candidate[];
  /** Positions in `candidates`. */
  chosen: ReadonlySet<number>;
  onChoose(chosen: ReadonlySet<number>): void;
}

export function ToolPicker({ candidates, chosen, onChoose }: ToolPickerProps): ReactNode {
  const [filter, setFilter] = useState<Filter>({ text: "", tag: "" });
  const [noted, setNoted] = useState<Candidate>();
  const shown = useFiltered(candidates, filter);
  const tokens = useToolTokens(useMemo(() => candidates.map(({ definition }) => definition), [candidates]));

  const choose = (positions: number[], isChosen: boolean): void => {
    const next = new Set(chosen);
    for (const position of positions) {
      if (isChosen && !candidates[position]?.added) next.add(position);
      else next.delete(position);
    }
    onChoose(next);
  };

  const isFiltered = shown.length < candidates.length;
  return (
    <div className="space-y-2">
      <FilterFields candidates={candidates} filter={filter} onFilter={setFilter} />
      <div className="overflow-hidden rounded-md border">
        <div className="flex h-8 items-center border-b pr-3 pl-1.5 text-muted text-xs">
          <Button tone="small" onClick={() => choose(shown, true)}>
            {isFiltered ? `Select these ${formatCount(shown.length)}` : "Select all"}
          </Button>
          <Button tone="small" onClick={() => choose(shown, false)}>
            {isFiltered ? "Clear these" : "Select none"}
          </Button>
          <span className="ml-auto">Tokens</span>
        </div>
        <div style={{ height: Math.min(candidates.length, MOST_ROWS_IN_VIEW) * ROW_HEIGHT }} className="max-h-[45vh]">
          {shown.length === 0 && <p className="px-3 py-2 text-muted text-sm">No tool matches.</p>}
          <FixedRows key={JSON.stringify(filter)} count={shown.length} rowHeight={ROW_HEIGHT} className="max-h-full">
            {(row) => {
              const position = shown[row] as number;
              const candidate = candidates[position] as Candidate;
              return (
                <CandidateRow
                  key={position}
                  candidate={candidate}
                  isChosen={chosen.has(position)}
                  tokens={tokens?.[position]}
                  showsNote={noted === candidate}
                  onToggle={() => choose([position], !chosen.has(position))}
                  onToggleNote={() => setNoted(noted === candidate ? undefined : candidate)}
                />
              );
            }}
          </FixedRows>
        </div>
      </div>
      {noted && (
        <Notice role="note" className="whitespace-pre-line">
          <Sentence>{`${asCode(noted.name)}\n${noted.note}`}</Sentence>
        </Notice>
      )}
      <ChosenTotal chosen={chosen} shown={shown} count={candidates.length} tokens={tokens} />
    </div>
  );
}

interface FilterFieldsProps {
  candidates: readonly Candidate[];
  filter: Filter;
  onFilter(filter: Filter): void;
}

function FilterFields({ candidates, filter, onFilter }: FilterFieldsProps): ReactNode {
  const tagOptions = useMemo(
    () =>
      tagCounts(candidates).map(([tag, count]) => (
        <option key={tag} value={tag}>
          {tag} ({formatCount(count)})
        </option>
      )),
    [candidates],
  );
  return (
    <div className="flex gap-2">
      <input
        type="search"
        aria-label="Filter by text"
        placeholder="Filter"
        value={filter.text}
        onChange={({ target }) => onFilter({ ...filter, text: target.value })}
        className="control min-w-0 flex-1"
      />
      {tagOptions.length > 0 && (
        <div className="w-2/5">
          <select
            aria-label="Filter by tag"
            value={filter.tag}
            onChange={({ target }) => onFilter({ ...filter, tag: target.value })}
            className="control"
          >
            <option value="">All tags</option>
            {tagOptions}
          </select>
        </div>
      )}
    </div>
  );
}

interface ChosenTotalProps {
  chosen: ReadonlySet<number>;
  shown: number[];
  count: number;
  tokens: readonly number[] | undefined;
}

function ChosenTotal({ chosen, shown, count, tokens }: ChosenTotalProps): ReactNode {
  const total = tokens && [...chosen].reduce((sum, position) => sum + (tokens[position] ?? 0), 0);
  const hidden = chosen.size - shown.filter((position) => chosen.has(position)).length;
  return (
    <p role="status" aria-label="Chosen" className="text-muted text-sm">
      {formatCount(chosen.size)} of {formatCount(count)} chosen
      {hidden > 0 && ` (${formatCount(hidden)} hidden by the filter)`}
      {chosen.size > 0 &&
        (total === undefined ? " · counting tokens…" : ` · an estimated ${formatCount(total)} tokens in every request`)}
    </p>
  );
}
