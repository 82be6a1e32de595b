import { withDecision, withResultDraft } from "@/lib/session/drafts";
import { addTurn } from "@/lib/session/tree";
import type { CallKey, ResultTurn, Session, Tool } from "@/lib/session/types";
import { readDefinition, toolLabel } from "@/lib/wire/tool-definition";
import type { Judgement } from "./verdicts";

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

/** Tells the model what was wrong with its call. */
export function validationError({ feedback }: Judgement): Answer {
  return { text: `Error: ${feedback ?? "The call is not valid."}`, isError: true, source: "validation" };
}

/** An answer records the policy and the permission that it was given under, since both can change afterwards. */
export function givenUnder({ coerces, allowed: { kind } }: Judgement, answer: Answer): Answer {
  const permission = kind === "asks" ? "undecided" : kind;
  return { ...(coerces && { coerced: true }), ...(permission !== "allowed" && { permission }), ...answer };
}

export function answerCall(session: Session, call: CallKey, answer: Answer): Session {
  const withoutDrafts = withDecision(withResultDraft(session, call, undefined), call, undefined);
  return addTurn(withoutDrafts, session.head, { kind: "result", call, ...answer });
}
