// biome-ignore-all lint/a11y/useSemanticElements: a table's rows cannot be virtualised
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid holds the focus, and names its active cell
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys
import clsx from "clsx";
import { Check, Diff, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId } from "react";
import type { CheckedTools } from "@/lib/browser/tools-check";
import type { Tool } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import { FixedRows } from "../ui/fixed-rows";
import { type Cell, COLUMNS, cellOf } from "./columns";

const ROW_HEIGHT = 32;
const ROW = "grid grid-cols-[minmax(0,1fr)_repeat(7,1.75rem)] wide:grid-cols-[minmax(0,1fr)_repeat(7,5.75rem)]";

const OUTCOMES = {
  accepted: { Icon: Check, colours: "text-good" },
  changed: { Icon: Diff, colours: "bg-warn-soft text-warn" },
  rejected: { Icon: X, colours: "bg-bad-soft text-bad" },
};

const MOVES: Record<string, Position> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
  PageUp: { row: -8, column: 0 },
  PageDown: { row: 8, column: 0 },
};

export interface Position {
  row: number;
  column: number;
}

interface GridProps {
  /** A row without a tool is about the whole list. */
  rows: (Tool | undefined)[];
  columns: (CheckedTools | undefined)[];
  selected: Position;
  onSelect(position: Position): void;
}

export const rowLabel = (tool: Tool | undefined): string => (tool ? toolLabel(tool.definition) : "Caps on the list");

export function Grid({ rows, columns, selected, onSelect }: GridProps): ReactNode {
  const gridId = useId();
  const idOf = ({ row, column }: Position): string => `${gridId}-${row}-${column}`;
  const onKeyDown = (event: KeyboardEvent): void => {
    const move = MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    onSelect({
      row: Math.max(0, Math.min(rows.length - 1, selected.row + move.row)),
      column: Math.max(0, Math.min(COLUMNS.length - 1, selected.column + move.column)),
    });
  };
  return (
    <div
      role="grid"
      aria-label="Tools by provider"
      aria-rowcount={rows.length + 1}
      aria-activedescendant={idOf(selected)}
      tabIndex={0}
      onKeyDown={onKeyDown}
      className="rounded-md border text-xs"
    >
      <div
        role="row"
        aria-rowindex={1}
        className={clsx(ROW, "items-end overflow-hidden border-b font-medium [scrollbar-gutter:stable]")}
      >
        <div role="columnheader" className="py-2 pl-2 wide:px-3">
          Tool
        </div>
        {COLUMNS.map(({ id, name }) => (
          <div
            key={id}
            role="columnheader"
            className="justify-self-center pt-2 pb-2 max-wide:rotate-180 max-wide:[writing-mode:vertical-rl]"
          >
            {name}
          </div>
        ))}
      </div>
      <FixedRows
        role="rowgroup"
        tabIndex={-1}
        count={rows.length}
        rowHeight={ROW_HEIGHT}
        reveal={selected.row}
        className="max-h-[36vh] outline-none [scrollbar-gutter:stable]"
      >
        {(row) => (
          <div key={row} role="row" aria-rowindex={row + 2} className={clsx(ROW, "h-8 items-center")}>
            <div
              role="rowheader"
              title={rowLabel(rows[row])}
              className={clsx("truncate pl-2 wide:px-3", rows[row] ? "code" : "text-muted")}
            >
              {rowLabel(rows[row])}
            </div>
            {COLUMNS.map(({ id }, column) => (
              <GridCell
                key={id}
                id={idOf({ row, column })}
                cell={cellOf(columns[column], rows[row])}
                isSelected={row === selected.row && column === selected.column}
                onSelect={() => onSelect({ row, column })}
              />
            ))}
          </div>
        )}
      </FixedRows>
    </div>
  );
}

interface GridCellProps {
  id: string;
  cell: Cell | undefined;
  isSelected: boolean;
  onSelect(): void;
}

function GridCell({ id, cell, isSelected, onSelect }: GridCellProps): ReactNode {
  const look = cell && OUTCOMES[cell.outcome];
  return (
    <div
      id={id}
      role="gridcell"
      aria-selected={isSelected}
      onClick={onSelect}
      className={clsx(
        "relative m-0.5 flex h-7 cursor-pointer items-center justify-center rounded-md wide:gap-1",
        look?.colours ?? "text-muted",
        isSelected ? "ring-2 ring-accent ring-inset" : "ring-edge ring-inset hover:ring-1",
      )}
    >
      {look ? <look.Icon aria-hidden size={13} className="shrink-0" /> : "…"}
      <span>
        <span className="max-wide:sr-only">{cell?.outcome}</span>
        {cell?.isSecondHand && "*"}
      </span>
    </div>
  );
}
