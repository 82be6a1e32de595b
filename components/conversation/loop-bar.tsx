import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { useLive } from "@/lib/browser/live-store";
import { runLoop, stepLoop, useLoop } from "@/lib/browser/loop-control";
import { useSession } from "@/lib/browser/session-store";
import type { NextAction } from "@/lib/loop/next-action";
import { SHORTCUTS } from "../shell/shortcuts";
import { Button } from "../ui/button";
import { useNextAction } from "./use-next-action";

const PHASES = {
  Request: "The messages and the tool definitions go to the model.",
  Prediction: "The model writes text, some of which may be a call.",
  Execution: "Your code runs the call. Here, that is you or a mock.",
  Feedback: "The results go back to the model in a new request.",
};

function phaseOf(action: NextAction, live: "waiting" | "arriving" | undefined): keyof typeof PHASES | undefined {
  if (live) return live === "arriving" ? "Prediction" : "Request";
  if (action.kind === "answer") return "Execution";
  if (action.kind === "call-model" && action.carriesResults) return "Feedback";
  return action.kind === "done" ? undefined : "Request";
}

export function LoopBar(): ReactNode {
  const action = useNextAction();
  const busy = useLoop((loop) => loop.busy);
  const live = useLive(({ live }) => live && (live.status === undefined ? "waiting" : "arriving"));
  const hasMessage = useSession(({ session }) => session.drafts.message.trim() !== "");
  const current = phaseOf(action, live);
  const cannotMove = busy || ((action.kind === "start" || action.kind === "done") && !hasMessage);
  return (
    <div className="@container shrink-0 border-b">
      <div className="flex min-h-[43px] flex-wrap items-center justify-between gap-y-1 py-1 pr-2 pl-1.5">
        <ol aria-label="Phases" className="flex items-center @max-[31rem]:text-xs text-sm">
          {Object.entries(PHASES).map(([phase, meaning], position) => (
            <li key={phase} aria-current={phase === current ? "step" : undefined} className="group flex items-center">
              {position > 0 && <ChevronRight aria-hidden size={12} className="@max-[28rem]:hidden text-muted" />}
              <span
                title={meaning}
                className="rounded-full @max-[25rem]:px-1! @max-[31rem]:px-1.5 px-2 py-0.5 font-medium text-muted group-aria-[current]:bg-accent-soft group-aria-[current]:text-accent"
              >
                {phase}
              </span>
            </li>
          ))}
        </ol>
        <div className="ml-auto flex gap-1.5">
          <Button
            unavailable={cannotMove}
            onClick={stepLoop}
            aria-keyshortcuts={SHORTCUTS.step.keys}
            title={`Go one move (${SHORTCUTS.step.words})`}
          >
            Step
          </Button>
          <Button
            tone={action.kind === "answer" || action.kind === "call-model" ? "primary" : "plain"}
            unavailable={cannotMove}
            onClick={runLoop}
            aria-keyshortcuts={SHORTCUTS.run.keys}
            title={`Go on with mocks until you are needed (${SHORTCUTS.run.words})`}
          >
            Run
          </Button>
        </div>
      </div>
    </div>
  );
}
