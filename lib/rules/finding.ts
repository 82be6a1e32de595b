import type { JsonPath } from "@/lib/json/source";

export type Severity = "error" | "warning" | "hint";

export interface Finding {
  /** `group/name` */
  rule: string;
  severity: Severity;
  /** Sentences, with code in backticks. They say what to do. */
  message: string;
  /** The value in the arguments or the result that it is about. */
  path?: JsonPath;
}
