import { type ReactNode, useEffect, useState } from "react";
import { currentSession, useSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import type { NextAction } from "@/lib/loop/next-action";
import { mockAnswer } from "@/lib/loop/results";
import { verdictOn } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";

/** Says how many calls wait and how many of those are invalid, since some may be out of sight. */
export function WaitingWords({ action }: { action: NextAction & { kind: "answer" } }): ReactNode {
  const { turn, waiting } = action;
  const hasMock = useSession(({ session }) => waiting.some(({ call }) => mockAnswer(session.tools, call.name)));
  const [judged, setJudged] = useState<{ waiting: unknown; invalid: number }>();
  useEffect(() => {
    const verdicts = waiting.map(({ call }) => verdictOn(workerRunner, currentSession().texts, turn, call));
    Promise.all(verdicts).then((all) => setJudged({ waiting, invalid: all.filter(hasFailed).length }));
  }, [turn, waiting]);

  const invalid = judged?.waiting === waiting ? judged.invalid : 0;
  if (waiting.length === 1) {
    if (invalid > 0) return "The call is not valid. Tell the model what was wrong, or answer it anyway.";
    return `A call is waiting. Write its result${hasMock ? ", or press Run to use the mock" : ""}.`;
  }
  if (invalid > 0)
    return `${waiting.length} calls are waiting, and ${invalid} of them ${invalid === 1 ? "is" : "are"} not valid.`;
  return `${waiting.length} calls are waiting. Answer them in any order${hasMock ? ", or press Run" : ""}.`;
}
