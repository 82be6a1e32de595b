import { type ReactNode, useState } from "react";
import { useLoop } from "@/lib/browser/loop-control";
import { setTrusted } from "@/lib/browser/mcp-store";
import { currentSession, updateSession, useSession } from "@/lib/browser/session-store";
import { useView } from "@/lib/browser/view-store";
import { hasMock } from "@/lib/loop/mocks/mock";
import type { PlacedCall } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import type { Judgement } from "@/lib/loop/verdicts";
import { hasFailed } from "@/lib/rules/verdict";
import { decisionOn, withDecision } from "@/lib/session/drafts";
import type { Decision } from "@/lib/session/types";
import { TrustBox } from "../mcp/trust-box";
import { Button } from "../ui/button";
import { Sentence } from "../ui/notice";
import { onDemand } from "../ui/on-demand";
import { answerInstead } from "./answer-instead";
import { useServer } from "./use-server";

const RealCallQuestion = onDemand(async () => (await import("../mcp/real-call-question")).RealCallQuestion);

/** For a call that the tool's permission denies. */
export function Denied({ placed, reason }: { placed: PlacedCall; reason: string }): ReactNode {
  const busy = useLoop((loop) => loop.busy);
  const showPermission = (): void => {
    const toolId = toolNamed(currentSession().tools, placed.call.name)?.id;
    useView.setState({ pane: "tools", toolId, toolTab: "permission" });
  };
  return (
    <div className="space-y-2 pt-1 text-sm">
      <p className="wrap-anywhere">
        <span className="font-semibold text-bad">Denied.</span> {reason}
      </p>
      <div className="flex flex-wrap gap-2">
        <Button tone="primary" unavailable={busy} onClick={() => answerInstead(placed, { kind: "deny" })}>
          Send the denial
        </Button>
        <Button onClick={showPermission}>Show the permission</Button>
      </div>
    </div>
  );
}

/** For a call that waits for a person's yes or no, or that a person is about to deny. */
export function Approval({ placed, judgement }: { placed: PlacedCall; judgement: Judgement }): ReactNode {
  const { key, call } = placed;
  const { allowed } = judgement;
  const isAsking = allowed.kind === "asks";
  const busy = useLoop((loop) => loop.busy);
  const { isApproved = false, reason = "" } = useSession(({ session }) => decisionOn(session, key)) ?? {};
  const decide = (decision: Decision): void => updateSession((session) => withDecision(session, key, decision));
  const deny = (): void => void answerInstead(placed, { kind: "deny", reason });
  const isMocked = useSession(({ session }) => hasMock(toolNamed(session.tools, call.name)?.mock));
  const { origin, attempt } = useServer(placed);
  const answerHere = (): void => {
    decide({ isApproved: true });
    if (isMocked) answerInstead(placed, { kind: "mock" });
  };
  const [willTrust, setWillTrust] = useState(false);
  const approve = (): void => {
    if (origin && willTrust) setTrusted(origin, true);
    if (origin) answerInstead(placed, { kind: "server" });
    else answerHere();
  };
  const usualQuestion = origin ? undefined : `\`${call.name}\` asks first.`;
  const question = isAsking ? (allowed.why ?? usualQuestion) : "A denial goes back as the result.";
  return (
    <div className="space-y-2 pt-1 text-sm">
      {question && (
        <p className="wrap-anywhere">
          <Sentence>{question}</Sentence> {!attempt && <span className="text-muted">Nothing has run.</span>}
        </p>
      )}
      {isAsking && origin && <RealCallQuestion origin={origin} wasTried={attempt !== undefined} />}
      <div className="flex flex-wrap gap-2">
        {isAsking && (
          <Button tone="primary" unavailable={busy} onClick={approve}>
            Approve
          </Button>
        )}
        {isAsking && origin && (
          <Button unavailable={busy} onClick={answerHere}>
            {isMocked ? "Use mock" : "Write a result"}
          </Button>
        )}
        {isAsking && hasFailed(judgement) && (
          <Button unavailable={busy} onClick={() => answerInstead(placed, { kind: "error" })}>
            Send the error
          </Button>
        )}
        <input
          aria-label="Reason for denying"
          placeholder="Reason for denying, for the model"
          data-focus-home={!isAsking || undefined}
          value={reason}
          onChange={({ target }) => decide({ isApproved, reason: target.value })}
          onKeyDown={({ key: pressed, nativeEvent }) => pressed === "Enter" && !nativeEvent.isComposing && deny()}
          className="control h-8 flex-1 basis-40"
        />
        <Button tone={isAsking ? "plain" : "primary"} unavailable={busy} onClick={deny}>
          Deny
        </Button>
        {!isAsking && <Button onClick={() => decide({ isApproved })}>Cancel</Button>}
      </div>
      {isAsking && origin && <TrustBox checked={willTrust} onChange={setWillTrust} />}
    </div>
  );
}
