import type { Span } from "@/lib/json/span";
import { CallParser, type CallsEvent, type WrittenCall } from "@/lib/wire/text-calls/parser/call-parser";
import { type ModelForm, modelSyntaxes } from "@/lib/wire/text-calls/parser/model-syntaxes";
import type { Finding } from "../finding";
import { applyRules } from "../rule";
import { TEXT_RULES } from "./rules";
import type { Leak } from "./subject";
import { type Surroundings, surroundingsOf } from "./surroundings";

interface LeakedCall extends WrittenCall {
  /** With its delimiters. The calls of one list share it. */
  span: Span;
}

/**
 * The calls that a model wrote as text. `toolNames` is undefined when the tools are unknown. `schemas` holds the text of
 * each tool's parameters.
 */
export function findLeakedCalls(
  text: string,
  toolNames?: readonly string[],
  schemas?: ReadonlyMap<string, string>,
): { calls: LeakedCall[]; findings: Finding[] } {
  const parser = new CallParser(modelSyntaxes(schemas));
  const written = [...parser.push(text), ...parser.end()].filter((event) => event.kind === "calls");
  if (written.length === 0) return { calls: [], findings: [] };
  const offered = toolNames && new Set(toolNames);
  const leaks = surroundingsOf(text, written)
    .filter(([event, surroundings]) => isMeantAsCall(event, surroundings, offered))
    .map(([event]): Leak => ({ ...event, isDoubtful: !offered && !isMarked(event) }));
  return {
    calls: leaks.flatMap(({ calls, span }) => calls.map((call) => ({ ...call, span }))),
    findings: applyRules(TEXT_RULES, leaks),
  };
}

const isMarked = ({ form, code }: CallsEvent<ModelForm>): boolean => !code && form !== "json" && form !== "pythonic";

/** The less its own syntax says that it is a call, the more its name and its surroundings have to. */
function isMeantAsCall(event: CallsEvent<ModelForm>, around: Surroundings, offered: Set<string> | undefined): boolean {
  if (event.code === "inline" || around.isInSentence) return false;
  const isOffered = event.calls.some(({ name }) => offered?.has(name));
  if (isMarked(event)) {
    if (isOffered) return around.endsText || !around.isExample;
    if (around.endsText) return around.startsLine || !around.isExample;
    return !offered && around.startsLine && !around.isExample;
  }
  if (around.isExample) return false;
  if (offered) return isOffered && (around.startsLine || !event.code);
  return around.startsLine && around.endsText;
}
