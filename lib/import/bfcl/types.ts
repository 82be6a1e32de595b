/** Its message says, for the person who gave the file, why its cases cannot be run. */
export class UnreadableBfcl extends Error {}

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
}

export interface OfferedFunction {
  /** As the file and its answers spell it. */
  name: string;
  /** What every provider accepts: `math_factorial` for `math.factorial`. */
  sentName: string;
  /** A tool definition with `sentName` and JSON Schema's types. */
  definition: string;
}

export interface Question {
  id: string;
  messages: Message[];
  functions: OfferedFunction[];
}

export interface Answer {
  id: string;
  /** JSON text, so that `5.0` stays apart from `5`: a list of `{name: {parameter: [accepted values]}}`. */
  groundTruth: string;
}

/** A file holds questions or answers. A paste can hold both. */
export interface BfclFile {
  questions: Question[];
  answers: Answer[];
}

export type Expected = { kind: "no-call" } | { kind: "any-call" } | { kind: "calls"; groundTruth: string };

/** Plain data, so that it can go to and from a worker. */
export interface BfclCase extends Question {
  expected: Expected;
}
