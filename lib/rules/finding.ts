import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath } from "@/lib/json/source";

export type Severity = "error" | "warning" | "hint";

export interface Finding {
  /** `group/name` */
  rule: string;
  severity: Severity;
  /** Sentences, with code in backticks. They say what to do. */
  message: string;
  /** The value that it is about, in whatever was checked: arguments, a result, a definition or a request. */
  path?: JsonPath;
  /** The position of the frame that it is about, from 0. */
  frame?: number;
  fix?: Fix;
}

export interface Fix {
  /** What it does, as a short command. */
  title: string;
  /** Of the same document as the finding's path. */
  edits: JsonEdit[];
}
