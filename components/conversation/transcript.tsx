import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useRecording } from "@/lib/browser/recording-store";
import { useSession } from "@/lib/browser/session-store";
import { isRecorded } from "@/lib/import/recording/conversations";
import { onDemand, PRELOAD_AFTER_MS } from "../ui/on-demand";
import { Welcome } from "./welcome";

const TurnList = onDemand(async () => (await import("./after-first-screen")).TurnList);
const ProblemList = onDemand(async () => (await import("./after-first-screen")).ProblemList);

const TestsBar = onDemand(async () => (await import("../trials/expect/tests-bar")).TestsBar);
const RecordingBar = onDemand(async () => (await import("../recording/recording-bar")).RecordingBar);

// A link or a stored session is on its way, and its turns should not wait for their code afterwards.
if (typeof window !== "undefined" && !useSession.getState().isReady) TurnList.preload().catch(() => undefined);

export default function Transcript(): ReactNode {
  const opened = useSession((state) => state.opened);
  const hasBegun = useSession(({ session }) => session.head !== null);
  const hasTests = useSession(({ session }) => Boolean(session.tests?.length));
  const turns = useSession(({ session }) => session.turns);
  const holdsRecording = useMemo(() => turns.some(isRecorded), [turns]);
  const isRecording = useRecording(({ baseUrl }) => baseUrl !== undefined);
  const [hasSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), PRELOAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div key={opened} className="flex min-h-0 flex-1 flex-col">
      {(isRecording || holdsRecording) && <RecordingBar />}
      {hasBegun ? <TurnList /> : <Welcome />}
      {hasTests && <TestsBar />}
      {(hasBegun || hasSettled) && <ProblemList />}
    </div>
  );
}
