import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { useProblems } from "@/lib/browser/problems-store";
import { currentSession } from "@/lib/browser/session-store";
import { editWithCalls } from "@/lib/browser/writing-actions";
import type { Problem } from "@/lib/loop/problems";
import { toolsOffered } from "@/lib/loop/verdicts";
import { findLeakedCalls } from "@/lib/rules/text/leaked-calls";
import { isAssistant } from "@/lib/session/tree";
import type { AssistantTurn, Turn } from "@/lib/session/types";
import { spokenText } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { Findings } from "../call/findings";
import { Button } from "../ui/button";

/** What the rules say of a turn as a whole: its place in the history, its stream and its text. */
export function TurnFindings({ turn }: { turn: Turn }): ReactNode {
  // The provider's error has the failed turn's own notice.
  const isShown = ({ about, turn: id, finding }: Problem): boolean =>
    about === "turn" && id === turn.id && finding.rule !== "provider/error";
  const problems = useProblems(useShallow((state) => state.problems.filter(isShown)));
  if (problems.length === 0) return null;
  const hasLeak = problems.some(({ finding }) => finding.rule.startsWith("text/"));
  return (
    <div className="mt-2 space-y-2">
      <Findings findings={problems.map(({ finding }) => finding)} problems={problems} />
      {hasLeak && isAssistant(turn) && <Button onClick={() => recover(turn)}>Recover the call…</Button>}
    </div>
  );
}

function recover(turn: AssistantTurn): void {
  const offered = toolsOffered(currentSession().texts, turn);
  const schemas = new Map([...offered].map(([name, { parameters = "{}" }]) => [name, parameters]));
  const names = offered.size > 0 ? [...offered.keys()] : undefined;
  editWithCalls(turn, findLeakedCalls(spokenText(readingOf(turn)), names, schemas).calls);
}
