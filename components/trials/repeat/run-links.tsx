import { type ReactNode, useState } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { openRun } from "@/lib/browser/repeat-actions";
import { formatCount } from "@/lib/schema/wording";
import type { Outcome } from "@/lib/trials/repeat/outcome";
import { Button } from "../../ui/button";

const FIRST_RUNS = 40;

/** `members` are positions among the outcomes. */
export function RunLinks({ members, outcomes }: { members: number[]; outcomes: Outcome[] }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? members : members.slice(0, FIRST_RUNS);
  return (
    <div className="flex flex-wrap items-center gap-1 text-muted text-xs">
      <span className="mr-1">{busy ? "Once the repeat has ended, open as a branch:" : "Open as a branch:"}</span>
      {shown.map((position) => (
        <Button
          key={position}
          tone="small"
          className="min-w-6 border text-ink! tabular-nums"
          aria-label={`Open run ${position + 1}`}
          unavailable={busy}
          onClick={() => openRun((outcomes[position] as Outcome).run)}
        >
          {position + 1}
        </Button>
      ))}
      {shown.length < members.length && (
        <Button tone="small" onClick={() => setShowsAll(true)}>
          {formatCount(members.length - shown.length)} more
        </Button>
      )}
    </div>
  );
}
