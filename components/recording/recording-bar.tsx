import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import { openRecording } from "@/lib/browser/recording-actions";
import { useRecording } from "@/lib/browser/recording-store";
import { useSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import { conversationEnds } from "@/lib/import/recording/conversations";
import { counted } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";

/** For a recording that is being made, or one that was opened. */
export function RecordingBar(): ReactNode {
  const { baseUrl, hasEnded, inFlight = 0, unseen = 0, problem } = useRecording();
  const turns = useSession(({ session }) => session.turns);
  const count = useMemo(() => conversationEnds(turns).length, [turns]);
  const isOn = baseUrl !== undefined && !hasEnded && !problem;
  return (
    <section aria-label="Recording" className="shrink-0 border-b bg-sunken px-3.5 py-1 text-xs">
      <div className="flex min-h-6 flex-wrap items-center gap-x-2">
        <span aria-hidden className={clsx("size-2 shrink-0 rounded-full", isOn ? "bg-bad" : "bg-edge")} />
        <span role="status" className="font-medium">
          {isOn ? "Recording" : baseUrl ? "The recording has ended" : "A recording"}
          {inFlight > 0 && `, ${inFlight} in flight`}
        </span>
        {isOn && (
          <span className="flex min-w-0 items-center text-muted">
            <code className="truncate font-mono">{baseUrl}</code>
            <CopyButton label="Copy the base URL" text={() => baseUrl} />
          </span>
        )}
        {count > 0 && (
          <Button tone="small" className="-mr-1.5 ml-auto text-accent!" onClick={() => openDialog("conversations")}>
            {counted(count, "conversation")}
          </Button>
        )}
      </div>
      {problem && <p className="pb-1 text-bad">{problem} Your app's traffic still passes.</p>}
      {isOn && turns.length === 0 && unseen === 0 && (
        <p className="pb-1 text-muted">
          Give your app this base URL and run it. Each exchange appears here as it ends.
        </p>
      )}
      {unseen > 0 && (
        <p className="flex items-center justify-between gap-2 text-muted">
          This session lacks {counted(unseen, "recorded exchange")}.
          <Button tone="small" className="-mr-1.5 text-accent!" onClick={openRecording}>
            Open the recording
          </Button>
        </p>
      )}
    </section>
  );
}
