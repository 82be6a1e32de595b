import type { ReactNode } from "react";
import { stopLoop, useLoop } from "@/lib/browser/loop-control";
import { currentSession, updateSession, useSession } from "@/lib/browser/session-store";
import { showToast, useView } from "@/lib/browser/view-store";
import { type Answer, answerCall, mockAnswer, toolNamed } from "@/lib/loop/results";
import { hasFailed, type Verdict } from "@/lib/rules/verdict";
import { resultDraft, withResultDraft } from "@/lib/session/drafts";
import { editResult, sameCall } from "@/lib/session/tree";
import type { CallKey, ResultContent, ResultTurn } from "@/lib/session/types";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { CodeView } from "../ui/code-view";
import type { Placed } from "./entries";
import { ResultForm } from "./result-form";
import { TurnAction, TurnHeader } from "./turn-header";
import { useEdit } from "./use-edit";
import { useNextAction } from "./use-next-action";

const SECTION = "space-y-1 border-t bg-sunken px-3 pt-1.5 pb-2.5";
const EMPTY: ResultContent = { text: "", isError: false };

export function AnsweredResult({ turn, siblings, name }: Placed<ResultTurn> & { name: string }): ReactNode {
  const { edited, setEdited, wantsFocus } = useEdit(turn.id);
  const { text, isError } = turn;
  const submit = (content: ResultContent): void => {
    setEdited(undefined);
    updateSession((session) => editResult(session, turn, content));
  };
  const edit = !edited && <TurnAction onClick={() => setEdited({ text, isError })}>Edit</TurnAction>;
  return (
    <div className={SECTION}>
      <TurnHeader title="Result" turnId={turn.id} siblings={siblings} actions={edit}>
        <Badge>{turn.source === "mock" ? "mocked" : turn.source}</Badge>
        {isError && <Badge tone="bad">error</Badge>}
      </TurnHeader>
      {edited ? (
        <ResultForm
          name={name}
          content={edited}
          submitLabel="Use on a new branch"
          wantsFocus={wantsFocus}
          onChange={setEdited}
          onSubmit={() => submit(edited)}
        >
          <Button onClick={() => setEdited(undefined)}>Cancel</Button>
        </ResultForm>
      ) : (
        <ResultText name={name} text={text} />
      )}
    </div>
  );
}

function ResultText({ name, text }: { name: string; text: string }): ReactNode {
  if (text === "") return <p className="code text-muted">Empty</p>;
  return (
    <CodeView
      label={`Returned by ${name}`}
      text={text}
      isPlain={!/^\s*[[{]/.test(text)}
      className="-mx-3.5 -my-2 max-h-64"
    />
  );
}

interface WaitingResultProps {
  callKey: CallKey;
  name: string;
  verdict: Verdict | undefined;
}

export function WaitingResult({ callKey, name, verdict }: WaitingResultProps): ReactNode {
  const action = useNextAction();
  const draft = useSession(({ session }) => resultDraft(session, callKey)) ?? EMPTY;
  const tools = useSession(({ session }) => session.tools);
  const busy = useLoop((loop) => loop.busy);
  const isAskedFor = useLoop(({ halt }) => halt !== undefined && "call" in halt && sameCall(halt.call, callKey));
  if (action.kind !== "answer" || action.turn.id !== callKey.turn) {
    return <p className={`${SECTION} text-muted text-xs`}>This call got no result.</p>;
  }

  const tool = toolNamed(tools, name);
  const mock = mockAnswer(tools, name);
  const answer = (given: Answer): void => updateSession((session) => answerCall(session, callKey, given));
  const setDraft = (content: ResultContent): void =>
    updateSession((session) => withResultDraft(session, callKey, content));
  const answerWithMock = (given: Answer): void => {
    const { head } = currentSession();
    answer(given);
    if (draft.text === "") return;
    showToast("The mock replaced what you had typed.", async () => {
      await stopLoop();
      updateSession((session) => withResultDraft({ ...session, head }, callKey, draft));
    });
  };
  const draftError = (problems: string[]): void => setDraft({ text: `Error: ${problems.join(" ")}`, isError: true });
  return (
    <div className={SECTION}>
      <p className="flex min-h-6 items-center gap-2 text-xs">
        <span className="font-semibold">Result</span>
        <span className="text-muted">Nothing has run. You decide what goes back.</span>
      </p>
      <ResultForm
        name={name}
        content={draft}
        submitLabel="Submit result"
        wantsFocus={isAskedFor}
        onChange={setDraft}
        onSubmit={() => answer({ text: draft.text, isError: draft.isError, source: "hand-written" })}
      >
        {mock && (
          <Button unavailable={busy} title={mock.text.slice(0, 300)} onClick={() => answerWithMock(mock)}>
            Use mock
          </Button>
        )}
        {!mock && tool && (
          <Button onClick={() => useView.setState({ pane: "tools", toolId: tool.id, toolTab: "mock" })}>
            Write a mock
          </Button>
        )}
        {verdict && hasFailed(verdict) && draft.text === "" && (
          <Button onClick={() => draftError([verdict.feedback ?? ""])}>Fill in the error</Button>
        )}
      </ResultForm>
    </div>
  );
}
