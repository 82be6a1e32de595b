import type { Call } from "@/lib/wire/reading";

export interface CallToCheck {
  call: Call;
  /** The definition that the model was offered under this name. */
  tool?: { parameters?: string };
  offeredNames: string[];
}

export type Outcome = "pass" | "fail" | "unchecked";

export interface Verdict {
  json: Outcome;
  tool: Outcome;
  schema: Outcome;
  /** Sentences, with code in backticks. */
  problems: string[];
}

export const hasFailed = ({ json, tool, schema }: Verdict): boolean => [json, tool, schema].includes("fail");
