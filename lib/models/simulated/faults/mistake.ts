import type { JsonObject } from "@/lib/json/value";
import type { Shape } from "../schema/shape";

/** The call that the model would have made. */
export interface Intent {
  name: string;
  values: JsonObject;
  shape: Shape;
  offeredNames: string[];
  /** The conversation's text, which an invented value must not come from. */
  said: string;
}

/** One fault, in one call. What is not given stays as intended. */
export interface Mistake {
  name?: string;
  argumentsText?: string;
  /** The turn ends inside the arguments. */
  cutOff?: boolean;
  /** What the model does, to follow "I". */
  account: string;
  /** The arguments once corrected. */
  mended?: JsonObject;
  /** Whether an error's words say how to correct it. */
  isExplainedBy(words: string): boolean;
}

/** The mistake, or why the call has no place for it. */
export type Fault = (intent: Intent) => Mistake | string;
