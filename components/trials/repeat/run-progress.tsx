import { type ReactNode, useEffect, useState } from "react";
import { stopLoop } from "@/lib/browser/loop-control";
import type { RepeatProgress } from "@/lib/browser/repeat-store";
import { formatCount } from "@/lib/schema/wording";
import type { Wait } from "@/lib/trials/patient";
import { Button } from "../../ui/button";
import { Notice, Sentence } from "../../ui/notice";

const TICK_MS = 200;

interface RunProgressProps {
  progress: Pick<RepeatProgress, "done" | "total" | "wait">;
  /** For runs that are not a move of the loop. */
  onStop?(): void;
}

export function RunProgress({ progress: { done, total, wait }, onStop = stopLoop }: RunProgressProps): ReactNode {
  return (
    <>
      {wait && <Waiting key={wait.until} wait={wait} />}
      {/* Away from where Start returns, so that a late click does not send everything again. */}
      <Button autoFocus onClick={onStop}>
        Stop
      </Button>
      <div
        role="progressbar"
        aria-label="Runs finished"
        aria-valuenow={done}
        aria-valuemax={total}
        className="h-1.5 flex-1 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-accent" style={{ width: `${(100 * done) / total}%` }} />
      </div>
      <p className="px-1 text-muted text-sm tabular-nums">
        {formatCount(done)} of {formatCount(total)}
      </p>
    </>
  );
}

function Waiting({ wait: { until, status, askedBy } }: { wait: Wait }): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(1, Math.ceil((until - now) / 1000));
  const why = askedBy ? `, as \`${askedBy}\` asks` : ". It named no time that this page can read";
  return (
    <Notice tone="warn" role="timer" className="w-full tabular-nums">
      <Sentence>{`The provider answered ${status}. Waiting ${seconds} s${why}.`}</Sentence>
    </Notice>
  );
}
