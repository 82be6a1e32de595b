import type { Settings } from "./types";

/** How calls are told apart in a model's text, when it is given no tools API. */
export type TextCalling = { kind: "prompted"; opener: string; closer: string } | { kind: "structured" };

// Stored turns are read with these, so they cannot change.
export const DEFAULT_OPENER = "<tool_call>";
export const DEFAULT_CLOSER = "</tool_call>";
export const FINAL_INTENT = "final_answer";

export const CALLING_NAMES = { native: "Native", prompted: "Prompted", structured: "Structured output" };

/** Undefined for native calls. */
export function textCallingOf({ calling, callOpener, callCloser }: Settings): TextCalling | undefined {
  if (calling !== "prompted") return calling && { kind: calling };
  return { kind: calling, opener: callOpener?.trim() || DEFAULT_OPENER, closer: callCloser?.trim() || DEFAULT_CLOSER };
}
