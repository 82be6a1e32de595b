import type { Pasted } from "./pasted";
import type { Facts } from "./sighting";

/** Values that belong together: the items of one list, or several that were logged one by one. */
export interface Gathered {
  items: Pasted[];
  list?: Pasted;
}

/** What was sent, or may be. It has messages, loose parts or tools. */
export interface Question {
  kind: "question";
  /** A value that stands for the whole. */
  origin: Pasted;
  body?: Pasted;
  messages?: Gathered;
  parts?: Pasted[];
  tools?: Gathered;
  facts: Facts;
}

export interface Records {
  kind: "mcp" | "otel";
  values: [Pasted, ...Pasted[]];
}

export const hasHistory = ({ messages, parts }: Question): boolean => (messages ?? parts) !== undefined;
