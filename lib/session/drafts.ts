import { sameCall } from "./tree";
import type { CallKey, ResultContent, Session } from "./types";

export function resultDraft({ drafts }: Session, call: CallKey): ResultContent | undefined {
  return drafts.results.find((draft) => sameCall(draft.call, call));
}

export function withResultDraft(session: Session, call: CallKey, content: ResultContent | undefined): Session {
  const results = session.drafts.results.filter((draft) => !sameCall(draft.call, call));
  if (content) results.push({ call, text: content.text, isError: content.isError });
  return { ...session, drafts: { ...session.drafts, results } };
}

export function withMessageDraft(session: Session, message: string): Session {
  return { ...session, drafts: { ...session.drafts, message } };
}
