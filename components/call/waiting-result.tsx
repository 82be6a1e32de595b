import { type ReactNode, useEffect, useRef } from "react";
import { answerWith, useLoop } from "@/lib/browser/loop-control";
import { updateSession, useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { hasMock } from "@/lib/loop/mocks/mock";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import type { Judgement } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";
import { decisionOn, resultDraft, withDecision, withResultDraft } from "@/lib/session/drafts";
import { NO_CONTENT } from "@/lib/session/result-content";
import { sameCall } from "@/lib/session/tree";
import { currentAction } from "../conversation/use-next-action";
import { RunningCall } from "../mcp/running-call";
import { Button } from "../ui/button";
import { answerInstead } from "./answer-instead";
import { Approval, Denied } from "./gate";
import { ResultForm } from "./result-form";
import { ResultSection } from "./result-section";
import { useServer } from "./use-server";

interface WaitingResultProps {
  placed: PlacedCall;
  judgement: Judgement | undefined;
}

export function WaitingResult({ placed, judgement }: WaitingResultProps): ReactNode {
  const isWaiting = useSession(({ session }) => {
    const action = currentAction(session);
    return action.kind === "answer" && action.turn === placed.turn;
  });
  const { origin, attempt } = useServer(placed);
  const isGated = useSession(({ session }) => toolNamed(session.tools, placed.call.name)?.permission !== undefined);
  const isDenying = useSession(({ session }) => decisionOn(session, placed.key)?.reason !== undefined);
  const allowed = judgement?.allowed;
  const soFar = allowed?.kind === "approved" && !origin ? "Approved." : "Nothing has run.";
  const render = (): ReactNode => {
    if (!isWaiting) return <Status>This call got no result.</Status>;
    if (attempt?.isRunning) return <RunningCall attempt={attempt} />;
    if (!judgement && (isGated || origin)) return <Status>Checking the permission…</Status>;
    if (allowed?.kind === "denied") return <Denied placed={placed} reason={allowed.reason} />;
    if (judgement && (allowed?.kind === "asks" || isDenying)) return <Approval placed={placed} judgement={judgement} />;
    return (
      <>
        <Status>{attempt ? "The server gave no result." : soFar} You decide what goes back.</Status>
        <OpenResult placed={placed} isInvalid={judgement !== undefined && hasFailed(judgement)} />
      </>
    );
  };
  return <ResultSection>{render()}</ResultSection>;
}

function Status({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="flex min-h-6 items-center gap-2 text-xs">
      <span className="font-semibold">Result</span>
      <span className="text-muted">{children}</span>
    </p>
  );
}

function OpenResult({ placed, isInvalid }: { placed: PlacedCall; isInvalid: boolean }): ReactNode {
  const { key, call } = placed;
  const draft = useSession(({ session }) => resultDraft(session, key)) ?? NO_CONTENT;
  const tool = useSession(({ session }) => toolNamed(session.tools, call.name));
  const busy = useLoop((loop) => loop.busy);
  const isAskedFor = useLoop(({ halt }) => halt !== undefined && "call" in halt && sameCall(halt.call, key));
  const { origin } = useServer(placed);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (isAskedFor) box.current?.focus();
  }, [isAskedFor]);
  const startDenying = (): void =>
    updateSession((session) =>
      withDecision(session, key, { isApproved: false, ...decisionOn(session, key), reason: "" }),
    );
  return (
    <ResultForm
      name={call.name}
      content={draft}
      submitLabel="Submit result"
      box={box}
      onChange={(content) => updateSession((session) => withResultDraft(session, key, content))}
      onSubmit={() => answerWith(placed, { kind: "written", content: draft })}
      after={<Button onClick={startDenying}>Deny</Button>}
    >
      {isInvalid && (
        <Button
          unavailable={busy}
          title="Tell the model what was wrong"
          onClick={() => answerInstead(placed, { kind: "error" })}
        >
          Send the error
        </Button>
      )}
      {origin && (
        <Button unavailable={busy} onClick={() => answerInstead(placed, { kind: "server" })}>
          Call the server
        </Button>
      )}
      {hasMock(tool?.mock) && (
        <Button unavailable={busy} onClick={() => answerInstead(placed, { kind: "mock" })}>
          Use mock
        </Button>
      )}
      {tool && !hasMock(tool.mock) && (
        <Button onClick={() => useView.setState({ pane: "tools", toolId: tool.id, toolTab: "mock" })}>
          Write a mock
        </Button>
      )}
    </ResultForm>
  );
}
