import type { JsonSource } from "@/lib/json/source";
import { forcesCall } from "@/lib/session/settings";
import type { WireId } from "@/lib/session/types";
import { settingsIn } from "@/lib/wire/transcript-settings";

/** A tool choice that forces a call holds for the first request only. Otherwise the model could never answer. */
export interface ForcedChoice {
  field: string;
  first: JsonSource;
  later: unknown;
}

export const choiceFieldOf = (wire: WireId): string => (wire === "gemini" ? "toolConfig" : "tool_choice");

export function forcedChoiceIn(wire: WireId, body: JsonSource): ForcedChoice | undefined {
  const field = choiceFieldOf(wire);
  const first = body.at(field);
  if (!first) return undefined;
  const kept = first.rawMembers;
  if (first.at("type")?.string === "allowed_tools") {
    const nested = first.at("allowed_tools");
    if ((nested ?? first).at("mode")?.string !== "required") return undefined;
    const change = nested ? { allowed_tools: { ...nested.rawMembers, mode: "auto" } } : { mode: "auto" };
    return { field, first, later: { ...kept, ...change } };
  }
  if (!forcesCall(settingsIn({ wire, body }))) return undefined;
  if (wire === "gemini") return { field, first, later: { ...kept, functionCallingConfig: { mode: "AUTO" } } };
  return { field, first, later: wire === "anthropic" ? { ...kept, type: "auto", name: undefined } : "auto" };
}
