import clsx from "clsx";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useContextTax } from "@/lib/browser/context-store";
import { watchContext } from "@/lib/browser/context-watch";
import { openDialog, showToast, useView } from "@/lib/browser/view-store";
import { formatCount } from "@/lib/schema/wording";
import { Legend, ShareBar, sizeWords } from "./shares";
import { useNextRequest } from "./use-next-request";

export function NextRequestBar(): ReactNode {
  useEffect(watchContext, []);
  const next = useNextRequest();
  const problem = useContextTax((state) => state.problem);
  const button = useRef<HTMLButtonElement>(null);
  const overflows = next?.overflow !== undefined;

  // A narrow screen shows one pane at a time.
  useEffect(() => {
    const isOutOfSight = button.current?.offsetParent === null && useView.getState().dialog !== "context";
    if (overflows && isOutOfSight) showToast("The next request would overflow the context window. Tools shows why.");
  }, [overflows]);

  return (
    <>
      <button
        ref={button}
        type="button"
        aria-haspopup="dialog"
        title="An estimate. Open it for growth, cost and the context window."
        onClick={() => openDialog("context")}
        className={clsx(
          "flex min-w-0 flex-col gap-1.5 px-3.5 py-2.5 text-left text-xs",
          overflows ? "bg-bad-soft" : "hover:bg-sunken",
        )}
      >
        <span className="flex flex-wrap justify-between gap-x-2">
          <span className="font-semibold">Next request </span>
          <span className="text-muted tabular-nums">
            {next ? sizeWords(next.estimate.split, next.window?.tokens) : !problem && "estimating…"}{" "}
          </span>
        </span>
        {next && <ShareBar split={next.estimate.split} window={next.window?.tokens} />}
        {next && <Legend split={next.estimate.split} />}
        {problem && <span className="text-muted">It cannot be estimated as it stands. See why.</span>}
        {next?.overflow && (
          <span className="flex items-center gap-1.5 font-medium text-bad">
            <TriangleAlert aria-hidden size={13} className="shrink-0" />
            Overflows by about {formatCount(next.overflow.excess)} tokens. See why.
          </span>
        )}
      </button>
      <span aria-live="polite" className="sr-only">
        {overflows && "The next request would overflow the context window."}
      </span>
    </>
  );
}
