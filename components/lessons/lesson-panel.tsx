import { ArrowRight, CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import {
  goOnSimulated,
  goToNextStep,
  type OpenLesson,
  restartLesson,
  useLesson,
  writeStandIn,
} from "@/lib/browser/lesson-store";
import { LEARN_PATH, lessonPath } from "@/lib/browser/paths";
import { useSession } from "@/lib/browser/session-store";
import { openDialog } from "@/lib/browser/view-store";
import type { Step } from "@/lib/lessons/lesson";
import { LESSONS, numberOf } from "@/lib/lessons/lessons";
import { isComplete, stepOf } from "@/lib/lessons/progress";
import { Button } from "../ui/button";
import { GuidePanel } from "./guide-panel";
import { showSpot } from "./show-spot";
import { Wording } from "./wording";

const TEXT_BUTTON = "whitespace-nowrap text-accent underline underline-offset-2";

export function LessonPanel(): ReactNode {
  const open = useLesson((state) => state.open);
  return open ? <OpenPanel open={open} /> : null;
}

function OpenPanel({ open }: { open: OpenLesson }): ReactNode {
  const { lesson, progress, objection } = open;
  const step = stepOf(lesson, progress);
  const isSimulated = useSession(({ session }) => session.connection.kind === "simulated");
  const [helpedWith, setHelpedWith] = useState<Step>();
  const isHelped = helpedWith === step;
  const help = (): void => {
    setHelpedWith(step);
    showSpot(step.spot);
  };
  const tools = (
    <>
      <Button tone="small" onClick={() => restartLesson(open)}>
        Restart
      </Button>
      <Button tone="small" title="Choose the model for this lesson" onClick={() => openDialog("model")}>
        {isSimulated ? "Simulated, offline" : "On a real model"}
        <span className="text-accent underline max-wide:sr-only">Change</span>
      </Button>
    </>
  );
  const actions = (
    <>
      {!progress.isDone && <Button onClick={help}>Help</Button>}
      <WayOn open={open} />
    </>
  );
  return (
    <GuidePanel
      label="Lesson"
      title={`${numberOf(lesson)}. ${lesson.title}`}
      position={isComplete(lesson, progress) ? "Completed" : `Step ${progress.step + 1} of ${lesson.steps.length}`}
      tools={tools}
      actions={actions}
    >
      {progress.isDone ? (
        <p key={step.point} className="flex gap-2">
          <CircleCheck role="img" aria-label="Done." size={16} className="mt-0.5 shrink-0 text-good" />
          <span>
            <Wording>{step.point}</Wording>
          </span>
        </p>
      ) : (
        <>
          <Paragraph key={step.task} text={step.task} />
          {objection && <Paragraph text={objection} className="text-sm text-warn" />}
          {isHelped && <Paragraph text={step.help} className="text-muted text-sm" />}
          {!isSimulated && (step.onRealModel || isHelped) && <OnRealModel step={step} />}
        </>
      )}
    </GuidePanel>
  );
}

function Paragraph({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <p className={className}>
      <Wording>{text}</Wording>
    </p>
  );
}

function OnRealModel({ step }: { step: Step }): ReactNode {
  const { caveat = "A real model may do something else.", standIn } = step.onRealModel ?? {};
  return (
    <p className="space-x-2 text-muted text-sm">
      <span>
        <Wording>{caveat}</Wording>
      </span>
      {standIn && (
        <button type="button" className={TEXT_BUTTON} onClick={() => writeStandIn(step)}>
          Write that turn for me
        </button>
      )}
      <button type="button" className={TEXT_BUTTON} onClick={() => goOnSimulated(step)}>
        Go on with the simulated model
      </button>
    </p>
  );
}

/** One button throughout, so that it keeps the focus from step to step. */
function WayOn({ open }: { open: OpenLesson }): ReactNode {
  const { lesson, progress } = open;
  const following = LESSONS[numberOf(lesson)];
  const isOver = isComplete(lesson, progress);
  const goOn = (): void => {
    if (isOver) location.assign(following ? lessonPath(following.slug) : LEARN_PATH);
    else goToNextStep(open);
  };
  const onward = following ? "Next lesson" : "All lessons";
  return (
    <Button tone="primary" unavailable={!progress.isDone} onClick={goOn}>
      {isOver ? onward : "Next"} <ArrowRight aria-hidden size={14} />
    </Button>
  );
}
