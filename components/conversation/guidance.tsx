import type { ReactNode } from "react";
import { type Halt, useLoop } from "@/lib/browser/loop-control";
import { currentSession, setSessionFields, useSession } from "@/lib/browser/session-store";
import { showTurn } from "@/lib/browser/show-turn";
import { openDialog, useView } from "@/lib/browser/view-store";
import { writeNextTurn } from "@/lib/browser/writing-actions";
import type { NextAction } from "@/lib/loop/next-action";
import { toolNamed } from "@/lib/loop/results";
import { formatCount } from "@/lib/schema/wording";
import { forcesCall } from "@/lib/session/settings";
import { Button } from "../ui/button";
import { Notice, Sentence } from "../ui/notice";
import { useNextAction } from "./use-next-action";
import { WaitingWords } from "./waiting-words";

/** One line on where the loop stands and what to do next. */
export function Guidance(): ReactNode {
  const action = useNextAction();
  const { busy, halt } = useLoop();
  const isForced = useSession(({ session }) => forcesCall(session.settings));
  const hasMessage = useSession(({ session }) => session.drafts.message.trim() !== "");
  const modelMovesNext =
    action.kind === "call-model" || (hasMessage && (action.kind === "start" || action.kind === "done"));
  const haltWords = halt && wordsForHalt(halt);
  if (haltWords) {
    return (
      <Notice
        role="alert"
        tone={["not-ready", "mock-failed", "server-failed"].includes(halt.kind) ? "bad" : "warn"}
        className="flex items-center gap-3"
      >
        <p className="flex-1 whitespace-pre-line">
          <Sentence>{haltWords}</Sentence>
        </p>
        {halt.kind === "not-ready" && halt.place && <GoToPlace place={halt.place} />}
        {halt.kind === "edit-open" && <Button onClick={() => showTurn(halt.turn)}>Show the edit</Button>}
        {halt.kind === "mock-failed" && <Button onClick={() => showMock(halt.name)}>Show the mock</Button>}
        {(halt.kind === "server-failed" || halt.kind === "not-connected") && (
          <Button onClick={() => openDialog("mcp")}>MCP servers</Button>
        )}
      </Notice>
    );
  }
  return (
    <div className="-mr-1.5 flex min-h-6 items-center gap-x-1 text-muted text-xs">
      <p role="status" className="flex-1">
        {busy ? (
          <Working action={action} />
        ) : action.kind === "answer" ? (
          <WaitingWords waiting={action.waiting} />
        ) : (
          wordsForAction(action, { isForced, hasMessage })
        )}
      </p>
      {!busy && modelMovesNext && (
        <Button tone="small" title="Play the model: write its text and calls yourself" onClick={writeNextTurn}>
          Write its turn
        </Button>
      )}
      {!busy && action.kind !== "start" && (
        <Button
          tone="small"
          title="Keep the tools and begin again. This conversation stays, as a branch."
          onClick={() => setSessionFields({ head: null })}
        >
          Start over
        </Button>
      )}
    </div>
  );
}

/** Of many calls, the ones that are being answered are often out of view. */
function Working({ action }: { action: NextAction }): ReactNode {
  const left = action.kind === "answer" ? action.waiting.length : 0;
  // A screen reader would read out every change of the count.
  return <>Working…{left > 1 && <span aria-hidden> {formatCount(left)} calls to go.</span>}</>;
}

function GoToPlace({ place }: { place: "model" | { toolId: number } }): ReactNode {
  if (place === "model") return <Button onClick={() => openDialog("model")}>Open settings</Button>;
  return (
    <Button onClick={() => useView.setState({ pane: "tools", toolId: place.toolId, toolTab: "definition" })}>
      Show tool
    </Button>
  );
}

function showMock(toolName: string): void {
  useView.setState({ pane: "tools", toolId: toolNamed(currentSession().tools, toolName)?.id, toolTab: "mock" });
}

function wordsForHalt(halt: Halt): string | undefined {
  switch (halt.kind) {
    case "not-ready":
      return `Nothing was sent. ${halt.message}`;
    case "needs-result":
      if (halt.message) return `The mock of \`${halt.name}\` has no answer. ${halt.message} Write the result above.`;
      return `\`${halt.name}\` has no mock, so it needs you: write its result above.`;
    case "no-tool":
      return `No tool is named \`${halt.name}\` now, so no mock or permission applies. Write its result above, or retry the turn.`;
    case "edit-open":
      return "An edit is open. Use it or cancel it first, so that it is clear which version goes on.";
    case "mock-failed":
      return `The mock of \`${halt.name}\` failed, and the model was told nothing. ${halt.message}`;
    case "server-failed":
      return `The MCP server gave no result for \`${halt.name}\`, and the model was told nothing. ${halt.message}`;
    case "not-connected":
      return `\`${halt.name}\` is from an MCP server that is not connected. Connect it, or write the result above.`;
    case "needs-approval":
      return `\`${halt.name}\` is waiting for you to approve or deny it.`;
    case "repeated-call":
      return `Run paused, because the model keeps making a call of \`${halt.name}\` that has failed. Give it a result that says what to change, or press Run to go on.`;
    case "answer-first":
      return `\`${halt.name}\` is still waiting for its result, and providers refuse a message before it. Answer it, or press Run.`;
    case "invalid-call":
      return `Run paused, because the call of \`${halt.name}\` is not valid. Tell the model what was wrong, or answer it anyway.`;
    case "run-limit":
      return `Run paused after ${halt.limit} model turns. Press Run to go on, or change the limit in the model settings.`;
    default:
      return undefined;
  }
}

function wordsForAction(
  action: Exclude<NextAction, { kind: "answer" }>,
  { isForced, hasMessage }: { isForced: boolean; hasMessage: boolean },
): string {
  switch (action.kind) {
    case "start":
      return hasMessage
        ? "Press Send. The message goes to the model together with your tools."
        : "Write a message. It goes to the model together with your tools.";
    case "call-model":
      if (!action.carriesResults) return "Press Step to get the model's turn.";
      return isForced
        ? "Tool choice forces another call. Unset it in the model settings to get an answer."
        : "The model has not seen the results yet. Press Step to send them.";
    case "retry":
      if (action.turn.parent === null)
        return "This response came without its request, so there is nothing to ask again.";
      return "The last request got no whole answer. Step or Retry asks again.";
    case "done":
      return "The model answered without a call, so the loop is done.";
  }
}
