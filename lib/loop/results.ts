import { resultDraft, withResultDraft } from "@/lib/session/drafts";
import { addTurn } from "@/lib/session/tree";
import type { CallKey, ResultContent, ResultTurn, Session, Tool } from "@/lib/session/types";
import { toolLabel } from "@/lib/wire/tool-definition";
import type { WaitingCall } from "./next-action";

export type Answer = ResultContent & Pick<ResultTurn, "source">;

export function toolNamed(tools: readonly Tool[], name: string): Tool | undefined {
  const named = tools.filter(({ definition }) => toolLabel(definition) === name);
  return named.find(({ enabled }) => enabled) ?? named[0];
}

export function mockAnswer(tools: readonly Tool[], name: string): Answer | undefined {
  const mock = toolNamed(tools, name)?.mock;
  return mock?.text ? { text: mock.text, isError: mock.isError, source: "mock" } : undefined;
}

/** What Step and Run can answer a call with. Something that the user has typed goes before the mock. */
export function readyAnswer(session: Session, { key, call }: WaitingCall): Answer | undefined {
  const draft = resultDraft(session, key);
  if (draft?.text) return { text: draft.text, isError: draft.isError, source: "hand-written" };
  return mockAnswer(session.tools, call.name);
}

export function answerCall(session: Session, call: CallKey, answer: Answer): Session {
  return addTurn(withResultDraft(session, call, undefined), session.head, { kind: "result", call, ...answer });
}
