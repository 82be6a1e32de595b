import { canonicalText } from "@/lib/json/canonical";
import type { WireId } from "@/lib/session/types";
import { importedParts } from "@/lib/wire/imported-parts";
import { callsOf, type Part, spokenText } from "@/lib/wire/reading";
import type { Step } from "../landing/steps";

// SDKs write a message again before they send it back: they add nulls, move cache marks and space the arguments.

export function replyGist(parts: Part[]): string {
  const calls = callsOf({ parts }).map(({ id, name, argumentsText }) => [
    id,
    name,
    canonicalText(argumentsText || "{}"),
  ]);
  return JSON.stringify([spokenText({ parts }).replace(/\s+/g, ""), calls]);
}

/** The same for a step that says the same, however it is written. */
export function stepGist(wire: WireId, step: Step): string {
  return step.kind === "assistant"
    ? replyGist(importedParts(wire, step.items))
    : JSON.stringify({ client: step.pieces });
}
