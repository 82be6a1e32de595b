import type { JsonProblem, JsonSource } from "@/lib/json/source";
import type { Assessment } from "@/lib/schema/assess";
import type { Visit } from "@/lib/schema/walk";
import type { Rule } from "../rule";

/** A rule need not report more than this, since no more is shown. */
export const MOST_FINDINGS = 20;

export interface CallSubject {
  name: string;
  isOffered: boolean;
  offeredNames?: string[];
  coerces: boolean;
  text: string;
  /** One of these two is there. */
  source?: JsonSource;
  problem?: JsonProblem;
  /** Every value as the tool would get it. */
  visits: Visit[];
  /** For an object, when the tool exists and its schema is sound. */
  assessment?: Assessment;
}

/** The text of arguments for `EXAMPLE_TOOL`, or a call with another name. */
export type CallExample = string | { name: string };

/** `feedback` is addressed to the model, and is sent only when the finding is an error. */
export type CallRule = Rule<CallSubject, CallExample, { feedback?: string }>;

export const EXAMPLE_TOOL = {
  name: "search",
  parameters: JSON.stringify({
    type: "object",
    properties: {
      query: { type: "string", pattern: "\\S" },
      limit: { type: "integer", minimum: 1, maximum: 10 },
      since: { type: "string", format: "date" },
      exact: { type: "boolean" },
      ids: { type: "array", items: { type: "integer" } },
      filter: { type: "object", properties: { author: { type: ["string", "null"] } } },
    },
    required: ["query"],
  }),
};
