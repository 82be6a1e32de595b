import type { ContractRow } from "@/lib/session/types";
import { unchecked } from "./arguments/unchecked";
import { OF_THE_MODEL } from "./sentences";
import { type CallToCheck, hasFailed, type Verdict } from "./verdict";

/** What a contract's rows are checked against. */
export interface ContractTerms {
  name: string;
  parameters?: string;
  coerces: boolean;
}

export function rowAsCall({ name, parameters, coerces }: ContractTerms, payload: string): CallToCheck {
  return { call: { kind: "call", name, argumentsText: payload }, tool: { parameters }, offeredNames: [name], coerces };
}

export function isAsExpected(expected: ContractRow["expected"], verdict: Verdict, coerces: boolean): boolean {
  const shouldPass = expected === "by-policy" ? coerces : expected === "accepted";
  return shouldPass !== hasFailed(verdict);
}

/** Why a verdict says nothing of the arguments, such as a faulty schema. */
export function whyUnchecked({ findings }: Verdict): string | undefined {
  return findings.find(({ rule }) => rule === unchecked.id)?.message;
}

/** Empty for a row that is accepted. No model wrote a row, so they speak of the payload. */
export function reasonsForRejecting(verdict: Verdict): string[] {
  const errors = hasFailed(verdict) ? verdict.findings.filter(({ severity }) => severity === "error") : [];
  return errors.map(({ message }) =>
    message.replace(OF_THE_MODEL.wrote, "The payload has").replace(OF_THE_MODEL.omitted, "It is missing"),
  );
}
