import type { Span } from "@/lib/json/span";
import { nextAction } from "@/lib/loop/next-action";
import { editOf, withWriting, writingDraft } from "@/lib/loop/writing";
import { withMessageDraft } from "@/lib/session/drafts";
import { addTurn } from "@/lib/session/tree";
import type { AssistantTurn, WritingDraft } from "@/lib/session/types";
import { currentSession, updateSession } from "./session-store";
import { useView } from "./view-store";

export const writingFocus = ({ parent, edits }: WritingDraft): string => `writing ${parent} ${edits}`;

function open(draft: WritingDraft): void {
  updateSession((session) => (writingDraft(session, draft) ? session : withWriting(session, draft)));
  useView.setState({ focusOn: writingFocus(draft) });
}

export const editTurn = (turn: AssistantTurn): void => open(editOf(turn));

/** Opens the turn with the calls that it wrote as text made into real ones. */
export function editWithCalls(
  turn: AssistantTurn,
  leaked: { name: string; argumentsText: string; span: Span }[],
): void {
  const draft = editOf(turn);
  const around = leaked.map(({ span }, position) => draft.text.slice(leaked[position - 1]?.span.end ?? 0, span.start));
  const text = [...around, draft.text.slice(leaked.at(-1)?.span.end)].join("").trim();
  open({
    ...draft,
    text,
    calls: [...draft.calls, ...leaked.map(({ name, argumentsText }) => ({ name, argumentsText }))],
  });
}

/** Takes the model's place in the next move. A typed message goes first, without being sent. */
export function writeNextTurn(): void {
  if (nextAction(currentSession()).kind !== "call-model") {
    updateSession((session) =>
      addTurn(withMessageDraft(session, ""), session.head, { kind: "user", text: session.drafts.message }),
    );
  }
  open({ parent: currentSession().head, text: "", calls: [] });
}
