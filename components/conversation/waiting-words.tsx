import { type ReactNode, useCallback } from "react";
import { currentSession } from "@/lib/browser/session-store";
import { workerRunner } from "@/lib/browser/workers/clients";
import { hasMock } from "@/lib/loop/mocks/mock";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import { type Judgement, judgeCall, mcpStandingOf } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";
import { useGrounds } from "../call/use-judgement";
import { useAwaited } from "../ui/use-awaited";

/** Says how many calls wait and what is wrong with them, since some may be out of sight. */
export function WaitingWords({ waiting }: { waiting: PlacedCall[] }): ReactNode {
  const grounds = useGrounds();
  const tools = waiting.map(({ call }) => toolNamed(currentSession().tools, call.name));
  const mocked = tools.some((tool) => hasMock(tool?.mock)) ? "use the mock" : undefined;
  const whatRunDoes = tools.some((tool) => mcpStandingOf(workerRunner, tool) === "trusted")
    ? "call the server"
    : mocked;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the grounds are read from the session
  const judgeAll = useCallback(
    () => Promise.all(waiting.map((placed) => judgeCall(workerRunner, currentSession(), placed))),
    [waiting, grounds],
  );
  const judgements = useAwaited(waiting, judgeAll) ?? [];
  return waiting.length === 1
    ? wordsForOne(judgements[0], whatRunDoes)
    : wordsForSeveral(waiting.length, judgements, whatRunDoes);
}

function wordsForOne(judgement: Judgement | undefined, whatRunDoes: string | undefined): string {
  if (judgement?.allowed.kind === "denied") return "The call is denied. Step or Run tells the model why.";
  if (judgement && hasFailed(judgement))
    return "The call is not valid. Tell the model what was wrong, or answer it anyway.";
  if (judgement?.allowed.kind === "asks") return "A call is waiting for your approval.";
  return `A call is waiting. Write its result${whatRunDoes ? `, or press Run to ${whatRunDoes}` : ""}.`;
}

function wordsForSeveral(count: number, judgements: Judgement[], whatRunDoes: string | undefined): string {
  const invalid = judgements.filter(hasFailed).length;
  const asking = judgements.filter(({ allowed }) => allowed.kind === "asks").length;
  if (invalid > 0)
    return `${count} calls are waiting, and ${invalid} of them ${invalid === 1 ? "is" : "are"} not valid.`;
  if (asking > 0) return `${count} calls are waiting, ${asking} of them for your approval.`;
  return `${count} calls are waiting. Answer them in any order${whatRunDoes ? ", or press Run" : ""}.`;
}
