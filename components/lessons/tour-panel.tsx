import { ArrowLeft, ArrowRight, Check } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo } from "react";
import { useSession } from "@/lib/browser/session-store";
import { closeTour, goToStop } from "@/lib/browser/tour-actions";
import { useView } from "@/lib/browser/view-store";
import { type Stop, tourStops } from "@/lib/lessons/tour";
import { counted } from "@/lib/schema/wording";
import { Button } from "../ui/button";
import { GuidePanel } from "./guide-panel";

function goTo(stop: Stop | undefined): void {
  if (stop) goToStop(stop.turn);
}

/** Plays a session's notes. Their text is a stranger's, so it is shown as it is. */
export function TourPanel(): ReactNode {
  const notes = useSession(({ session }) => session.notes);
  const turn = useView(({ tour }) => tour?.turn);
  const stops = useMemo(() => tourStops(notes), [notes]);
  if (stops.length === 0) return null;
  const position = stops.findIndex((stop) => stop.turn === turn);
  const [previous, stop, next] = [stops[position - 1], stops[position], stops[position + 1]];
  const followArrows = ({ key, altKey, metaKey }: KeyboardEvent): void => {
    if (altKey || metaKey) return;
    if (key === "ArrowLeft") goTo(previous);
    if (key === "ArrowRight") goTo(next);
  };
  const actions = (
    <>
      <Button unavailable={!previous} aria-keyshortcuts="ArrowLeft" onClick={() => goTo(previous)}>
        <ArrowLeft aria-hidden size={14} /> Back
      </Button>
      {next ? (
        <Button tone="primary" aria-keyshortcuts="ArrowRight" onClick={() => goTo(next)}>
          {stop ? "Next" : "Start"} <ArrowRight aria-hidden size={14} />
        </Button>
      ) : (
        <Button tone="primary" onClick={closeTour}>
          Finish <Check aria-hidden size={14} />
        </Button>
      )}
    </>
  );
  const close = (
    <Button tone="small" onClick={closeTour}>
      Close the tour
    </Button>
  );
  return (
    <GuidePanel
      label="Tour"
      title="Guided tour"
      position={stop ? `Note ${position + 1} of ${stops.length}` : counted(stops.length, "note")}
      tools={close}
      actions={actions}
      onKeyDown={followArrows}
    >
      <p key={turn} className="whitespace-pre-wrap">
        {stop?.text ?? "Whoever made this session pinned notes to it. The tour takes you to each in turn."}
      </p>
    </GuidePanel>
  );
}
