import type { JsonPath } from "@/lib/json/source";
import type { Call } from "@/lib/wire/reading";
import type { Finding } from "./finding";

export type Outcome = "pass" | "fail" | "unchecked";

export interface CallToCheck {
  call: Call;
  /** The definition that the model was offered under this name. */
  tool?: { parameters?: string };
  /** Undefined when it is not known which tools were offered, as with a response on its own. */
  offeredNames?: string[];
  /** The validation policy converts values that plainly mean one of the right type. */
  coerces: boolean;
}

/** `from` and `to` are JSON text. Without `to`, the value is left out. */
export interface Conversion {
  path: JsonPath;
  from: string;
  to?: string;
}

export interface Verdict {
  json: Outcome;
  tool: Outcome;
  schema: Outcome;
  findings: Finding[];
  conversions: Conversion[];
  /** The arguments as the tool gets them, when a conversion makes that differ from what the model wrote. */
  converted?: string;
  /** For a call that has failed: what to tell the model so that it can mend the call. */
  feedback?: string;
}

export const hasFailed = ({ json, tool, schema }: Verdict): boolean => [json, tool, schema].includes("fail");

export interface ResultToCheck {
  text: string;
  isError: boolean;
  outputSchema?: string;
}

export interface ResultVerdict {
  /** Absent when there is no output schema, or the result is an error. */
  schema?: Outcome;
  findings: Finding[];
}

/** A conversation as the rules see it, whether it ran here or was imported. The system prompt is a `user` item. */
export type ConversationItem =
  | { kind: "user" | "assistant"; text: string }
  | { kind: "call"; name: string; argumentsText: string; parameters?: string; description?: string }
  /** `call` is the position of its call among the items. */
  | { kind: "result"; call: number; text: string; isError: boolean };

/** `item` is the position of the call that it is about. */
export type ConversationFinding = Finding & { item: number };
