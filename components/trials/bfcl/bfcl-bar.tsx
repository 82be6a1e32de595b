import { X } from "lucide-react";
import type { ReactNode } from "react";
import { closeCases, stopCases } from "@/lib/browser/bfcl-actions";
import { useBfcl } from "@/lib/browser/bfcl-store";
import { openDialog } from "@/lib/browser/view-store";
import { counted, formatCount } from "@/lib/schema/wording";
import { summarise } from "@/lib/trials/bfcl/summary";
import { Badge } from "../../ui/badge";
import { Button, IconButton } from "../../ui/button";

/** The way back to the list, while a case is open in the debugger. */
export function BfclBar(): ReactNode {
  const { cases, results, model, progress } = useBfcl();
  const { runs, passes } = summarise(results.values()).total;
  return (
    <section aria-label="BFCL" className="flex shrink-0 items-center gap-2 border-b bg-sunken px-3.5 py-1 text-sm">
      <span className="font-semibold">BFCL</span>
      <span className="truncate text-muted tabular-nums">
        {runs > 0 ? `${formatCount(passes)} of ${formatCount(runs)} passed` : counted(cases.length, "case")}
        {progress && `, ${formatCount(progress.total - progress.done)} to go`}
      </span>
      {model?.connection.kind === "simulated" && <Badge tone="warn">simulated</Badge>}
      <span className="flex-1" />
      {progress && (
        <Button tone="small" onClick={stopCases}>
          Stop the cases
        </Button>
      )}
      <Button tone="small" aria-haspopup="dialog" className="font-medium text-ink!" onClick={() => openDialog("bfcl")}>
        Show cases
      </Button>
      <IconButton icon={X} label="Discard the cases and their results" onClick={closeCases} />
    </section>
  );
}
