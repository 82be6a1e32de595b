import { callsOf, type Part } from "@/lib/wire/reading";
import { CALLING_RULES } from "../calling/rules";
import type { Finding } from "../finding";
import { providerError } from "../provider/error";
import { applyRules } from "../rule";
import { findLeakedCalls } from "../text/leaked-calls";
import { finishReason } from "./finish-reason";
import { garbage } from "./garbage";
import { missingId } from "./missing-id";
import { missingName } from "./missing-name";
import { CUT_RULES, ENDING_RULES, FRAME_RULES } from "./rules";
import type { CheckedResponse } from "./subject";

const CUT_CAUSES = [providerError, ...CUT_RULES];

/** The `provider/`, `stream/` and `text/` findings on a response. What follows from another finding is left out. */
export function checkResponse(response: CheckedResponse): Finding[] {
  const [cause, ...others] = applyRules(CUT_CAUSES, response);
  if (cause && (response.status ?? 200) >= 400) return [cause];
  const { calling } = response;
  // A reply that was cut is not in the shape that was asked for, and the cut is why.
  const leaks = calling ? applyRules(cause ? [] : CALLING_RULES, { ...response, calling }) : leaksIn(response);
  const ofFrames = applyRules(FRAME_RULES, response);
  if (cause) {
    // A name or an id may have been yet to come.
    const isCutAtOnce = callsOf(response.reading).at(-1)?.argumentsText === "";
    const stands = ({ rule }: Finding): boolean => !isCutAtOnce || (rule !== missingId.id && rule !== missingName.id);
    const garbageBefore = others.filter(({ rule, frame = 0 }) => rule === garbage.id && frame < (cause.frame ?? 0));
    return [cause, ...garbageBefore, ...ofFrames.filter(stands), ...leaks];
  }
  const ofEnding = applyRules(ENDING_RULES, response).filter(({ rule }) => rule !== finishReason.id || !leaks.length);
  return [...ofFrames, ...leaks, ...ofEnding];
}

/** Whether one of a response's findings already says why a call's arguments are cut or missing. */
export function explainsBrokenCall(findings: readonly Finding[]): boolean {
  return findings.some(({ rule }) => CUT_CAUSES.some(({ id }) => id === rule));
}

function leaksIn({ reading, toolNames }: CheckedResponse): Finding[] {
  const { parts, partFrames } = reading;
  const made = new Set(callsOf(reading).map(({ name }) => name));
  // A call in reasoning is only a thought, unless nothing else came of it.
  const isSilent = parts.every((part) => part.kind === "reasoning" || (part.kind === "text" && !part.text.trim()));
  const textOf = (part: Part): string =>
    "text" in part && part.kind === (isSilent ? "reasoning" : "text") ? part.text : "";
  const first = parts.findIndex((part) => textOf(part) !== "");
  if (first === -1) return [];
  const { calls, findings } = findLeakedCalls(parts.map(textOf).join(""), toolNames);
  // Some servers parse a call and leave its text in as well, which loses nothing.
  if (calls.every(({ name }) => made.has(name))) return [];
  return findings.map((finding) => ({ ...finding, frame: partFrames?.[first] }));
}
