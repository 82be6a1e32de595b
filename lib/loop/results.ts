import { withDecision, withResultDraft } from "@/lib/session/drafts";
import { addTurn } from "@/lib/session/tree";
import type { CallKey, ResultTurn, Session, Tool } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";

export type Answer = Omit<ResultTurn, "id" | "parent" | "kind" | "call">;

export function toolNamed(tools: readonly Tool[], name: string): Tool | undefined {
  const named = tools.filter(({ definition }) => toolLabel(definition) === name);
  return named.find(({ enabled }) => enabled) ?? named[0];
}

export function outputSchemaOf(tool: Tool | undefined): string | undefined {
  return tool && readDefinition(tool.definition).definition?.outputSchema;
}

export function denial(reason: string): Answer {
  return { text: `Denied: ${reason}`, isError: true, source: "denial", permission: "denied" };
}

export function answerCall(session: Session, call: CallKey, answer: Answer): Session {
  const withoutDrafts = withDecision(withResultDraft(session, call, undefined), call, undefined);
  return addTurn(withoutDrafts, session.head, { kind: "result", call, ...answer });
}
