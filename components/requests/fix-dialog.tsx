import clsx from "clsx";
import { type ReactNode, useCallback, useMemo } from "react";
import { applyFix, useFix } from "@/lib/browser/request-actions";
import { reviewer } from "@/lib/browser/workers/reviewer";
import { diffLines } from "@/lib/compare/line-diff";
import type { Mended } from "@/lib/import/review";
import { withoutBackticks } from "@/lib/schema/wording";
import { Stretches } from "../compare/stretches";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Dialog } from "../ui/dialog";
import { Notice } from "../ui/notice";
import { useAwaited } from "../ui/use-awaited";

const LINE_TONES = {
  " ": "text-muted",
  "-": "bg-bad-soft [&_mark]:bg-bad/25",
  "+": "bg-good-soft [&_mark]:bg-good/25",
};

export function FixDialog(): ReactNode {
  const shown = useFix((state) => state.shown);
  const mend = useCallback(async () => {
    if (!shown) return undefined;
    const { source, fix } = shown;
    return reviewer.run([source, source], (api) => api.mend(source, fix.edits)).catch((error: Error) => error);
  }, [shown]);
  const outcome = useAwaited(shown, mend);
  if (!shown) return null;
  const mended = outcome instanceof Error ? undefined : outcome;
  const footer = mended && (
    <>
      <span className="mr-auto flex items-center gap-1 text-muted text-xs">
        <CopyButton label="Copy the fixed text" text={() => mended.after} />
        Copy all of it, fixed
      </span>
      <Button tone="primary" autoFocus onClick={() => applyFix(shown.source, mended)}>
        Apply on a new branch
      </Button>
    </>
  );
  const subject = mended?.isOwnText === false ? "the request that this conversation makes" : "what you pasted";
  return (
    <Dialog title={withoutBackticks(shown.fix.title)} description={`The change to ${subject}.`} isWide footer={footer}>
      {outcome instanceof Error && <Notice tone="bad">{outcome.message}</Notice>}
      {mended && <Diff mended={mended} />}
      {!outcome && <p className="text-muted text-sm">Working it out…</p>}
    </Dialog>
  );
}

function Diff({ mended: { before, after } }: { mended: Mended }): ReactNode {
  const hunks = useMemo(() => diffLines(before, after), [before, after]);
  return (
    <figure aria-label="Changes" className="code divide-y overflow-hidden rounded-lg border">
      {hunks.map((lines) => (
        <div key={lines[0]?.number} className="py-1">
          {lines.map(({ sign, number, stretches }) => (
            <div key={sign + number} data-sign={sign} className={clsx("flex", LINE_TONES[sign])}>
              <span className="w-16 shrink-0 select-none whitespace-pre pr-2 text-right text-muted">
                {number} {sign}
              </span>
              <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-3">
                <Stretches stretches={stretches} />
              </span>
            </div>
          ))}
        </div>
      ))}
    </figure>
  );
}
