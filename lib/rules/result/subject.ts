import type { Validated } from "@/lib/schema/validate";
import type { Rule } from "../rule";
import type { ResultToCheck } from "../verdict";

export const OVERSIZED_FROM = 100_000;

export interface ResultSubject {
  text: string;
  /** How it fares against the output schema, where that applies. */
  fit?: Validated | { notJson: string } | { schemaProblem: string };
}

export type ResultRule = Rule<ResultSubject, ResultToCheck>;
