import { contentOf } from "./result-content";
import { branchTo, sameCall } from "./tree";
import type { CallKey, Decision, ResultContent, Session } from "./types";

export function resultDraft({ drafts }: Session, call: CallKey): ResultContent | undefined {
  return drafts.results.find((draft) => sameCall(draft.call, call));
}

export function withResultDraft(session: Session, call: CallKey, content: ResultContent | undefined): Session {
  const results = session.drafts.results.filter((draft) => !sameCall(draft.call, call));
  if (content) results.push({ call, ...contentOf(content) });
  return { ...session, drafts: { ...session.drafts, results } };
}

export function withMessageDraft(session: Session, message: string): Session {
  return { ...session, drafts: { ...session.drafts, message } };
}

export function editDraft({ drafts }: Session, turn: number): ResultContent | undefined {
  return drafts.edits?.find((draft) => draft.turn === turn);
}

export function withEditDraft(session: Session, turn: number, content: ResultContent | undefined): Session {
  const edits = (session.drafts.edits ?? []).filter((draft) => draft.turn !== turn);
  if (content) edits.push({ turn, ...contentOf(content) });
  return { ...session, drafts: { ...session.drafts, edits } };
}

export function decisionOn({ drafts }: Session, call: CallKey): Decision | undefined {
  return drafts.decisions?.find((draft) => sameCall(draft.call, call));
}

export function withDecision(session: Session, call: CallKey, decision: Decision | undefined): Session {
  const { decisions: before = [], ...drafts } = session.drafts;
  const decisions = before.filter((draft) => !sameCall(draft.call, call));
  if (decision) decisions.push({ ...decision, call });
  return { ...session, drafts: decisions.length > 0 ? { ...drafts, decisions } : drafts };
}

/** The turns of the visible branch that have an edit open, in order. */
export function editedTurns({ turns, head, drafts: { edits = [], writings = [] } }: Session): number[] {
  const open = new Set([...edits.map(({ turn }) => turn), ...writings.map((draft) => draft.edits)]);
  return open.size === 0 ? [] : branchTo(turns, head).flatMap(({ id }) => (open.has(id) ? [id] : []));
}
