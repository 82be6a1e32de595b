import type { ReactNode } from "react";
import { LEARN_PATH } from "@/lib/browser/paths";
import { useRecording } from "@/lib/browser/recording-store";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { isLessonSession } from "@/lib/browser/storage/lesson-ids";
import { openDialog } from "@/lib/browser/view-store";
import { Button } from "../ui/button";
import { SystemPrompt } from "./system-prompt";

export function Welcome(): ReactNode {
  const isLesson = useSession(({ id }) => isLessonSession(id));
  const isRecording = useRecording(({ baseUrl }) => baseUrl !== undefined);
  return (
    <div className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto max-w-3xl px-5 py-2">
        <SystemPrompt />
      </div>
      {!isLesson && !isRecording && <Introduction />}
    </div>
  );
}

function Introduction(): ReactNode {
  const isSimulated = useSession(({ session }) => session.connection.kind === "simulated");
  const hasEarlierTurns = useSession(({ session }) => session.turns.length > 0);
  const goBack = (): void => updateSession((session) => ({ ...session, head: session.turns.length - 1 }));
  return (
    <div className="mx-auto max-w-sm space-y-3 px-5 pt-[12vh] pb-4 text-center text-muted text-sm leading-relaxed">
      <p className="font-semibold text-[15px] text-ink">A tool call is only text.</p>
      <p>The model writes it and stops. You play the code that runs it, and Wire shows every byte in between.</p>
      {isSimulated && (
        <p>
          This session uses a simulated model, which needs no key. It is a small program, not a language model.{" "}
          <button type="button" className="text-accent underline" onClick={() => openDialog("model")}>
            Connect a real one
          </button>
        </p>
      )}
      <p>
        New to this?{" "}
        <a href={LEARN_PATH} className="text-accent underline">
          Take a three-minute lesson
        </a>
      </p>
      {hasEarlierTurns && <Button onClick={goBack}>Back to the last conversation</Button>}
    </div>
  );
}
