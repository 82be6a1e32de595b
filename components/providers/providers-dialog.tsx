import { type ReactNode, useMemo, useState } from "react";
import { useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import type { Provider } from "@/lib/models/providers";
import { listOf } from "@/lib/schema/wording";
import type { Tool } from "@/lib/session/types";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { COLUMNS, cellOf, UNKNOWN_PROVIDERS, useColumns } from "./columns";
import { Grid, type Position } from "./grid";
import { Reasons } from "./reasons";

const UNKNOWN_NAMES = listOf(
  UNKNOWN_PROVIDERS.map(({ name }) => name),
  "and",
);

export function ProvidersDialog(): ReactNode {
  const tools = useSession(({ session }) => session.tools);
  const enabled = useMemo(() => tools.filter((tool) => tool.enabled), [tools]);
  return (
    <Dialog
      isWide
      title="Providers"
      description="What each provider makes of the tools that are switched on. Nothing is sent."
    >
      {enabled.length > 0 ? (
        <Outcomes tools={enabled} />
      ) : (
        <p className="text-muted text-sm">No tool is switched on. Add one in Tools, or tick the box beside its name.</p>
      )}
    </Dialog>
  );
}

function Outcomes({ tools }: { tools: Tool[] }): ReactNode {
  const { columns, failure } = useColumns(tools);
  const rows = useMemo(() => [undefined, ...tools], [tools]);
  const openToolId = useView((view) => view.toolId);
  const [chosen, setChosen] = useState<Position>();

  // Until a cell is chosen, the whole list's rejection is shown, or else the open tool.
  const rejectedAt = (row: number): number =>
    columns.findIndex((column) => cellOf(column, rows[row])?.outcome === "rejected");
  const firstRow =
    rejectedAt(0) >= 0
      ? 0
      : Math.max(
          0,
          tools.findIndex(({ id }) => id === openToolId),
        ) + 1;
  const selected = chosen ?? { row: firstRow, column: Math.max(0, rejectedAt(firstRow)) };
  const { row, column } = selected;
  return (
    <>
      {failure && <Notice tone="bad">The tools could not be checked. {failure}</Notice>}
      <Grid rows={rows} columns={columns} selected={selected} onSelect={setChosen} />
      {/* A fix changes the cell, which has to stay selected. */}
      <section
        aria-label="Reasons"
        aria-live="polite"
        onClickCapture={() => setChosen(selected)}
        className="min-h-24 space-y-2"
      >
        <Reasons
          key={`${row} ${column}`}
          tool={rows[row]}
          provider={COLUMNS[column] as Provider}
          column={columns[column]}
        />
      </section>
      <p className="text-muted text-xs">
        * Known only at second hand. A schema that is not valid counts as rejected everywhere. OpenRouter passes tools
        on, so the limits of the model's own provider apply too. What {UNKNOWN_NAMES} accept is not known.
      </p>
    </>
  );
}
