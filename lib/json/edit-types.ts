import type { JsonPath } from "./source";

/** In a list of edits, every path is into the document as it was before any of them. `json` is JSON text. */
export type JsonEdit =
  /** Replaces a value, or adds a member. */
  | { op: "set"; path: JsonPath; json: string }
  /** Before the item at `path`, or at the end of the list. Several at one place keep their order. */
  | { op: "insert"; path: JsonPath; json: string }
  | { op: "remove"; path: JsonPath }
  | { op: "rename"; path: JsonPath; key: string };
