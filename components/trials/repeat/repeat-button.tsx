import type { ReactNode } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { useRepeat } from "@/lib/browser/repeat-store";
import { useSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import { counted, formatCount } from "@/lib/schema/wording";
import { repeatedTurn, runsIn, seriesOn } from "@/lib/session/repeats";
import { Badge } from "../../ui/badge";
import { Button } from "../../ui/button";

/** Opens a turn's repeat, and tells how far that is. */
export function RepeatButton({ turnId }: { turnId: number }): ReactNode {
  const series = useSession(({ session }) => session.series);
  const runs = useSession(({ session }) => session.runs);
  const repeated = repeatedTurn({ series, runs }, turnId);
  const count = runsIn({ runs }, seriesOn({ series }, repeated)).length;
  const progress = useRepeat((state) => (state.progress?.turn === repeated ? state.progress : undefined));
  const busy = useLoop((loop) => loop.busy);
  const standing = progress ? `${formatCount(progress.done)} of ${formatCount(progress.total)}` : counted(count, "run");
  return (
    <Button
      tone="small"
      title="Send this request many times, and count what comes back"
      unavailable={busy && !progress}
      onClick={() => openDialog("repeat", repeated)}
    >
      Repeat…
      {(progress || count > 0) && (
        <Badge tone={progress?.wait ? "warn" : "accent"}>
          {standing}
          {progress?.wait && ", waiting"}
        </Badge>
      )}
    </Button>
  );
}
