import { listOf } from "@/lib/schema/wording";
import type { CallsEvent } from "@/lib/wire/text-calls/parser/call-parser";
import type { ModelForm } from "@/lib/wire/text-calls/parser/model-syntaxes";
import { readIn } from "../citations";
import type { Report, Rule } from "../rule";
import { quoted } from "../sentences";

export interface Leak extends CallsEvent<ModelForm> {
  /** No delimiter marks it and the tools are unknown, so it may be only data. */
  isDoubtful: boolean;
}

/** An example is a model's text, when `EXAMPLE_TOOLS` are offered. */
export type TextRule = Rule<Leak[], string>;

export const EXAMPLE_TOOLS = ["search"];

export const VLLM_GUIDE = readIn("vLLM's docs/features/tool_calling.md");

export function serverAdvice(parser: string): string {
  return `The server lacks its parser: start vLLM with \`--enable-auto-tool-choice --tool-call-parser ${parser}\`, or llama.cpp with \`--jinja\`.`;
}

/** One report for all the calls that were written one way, since they have one cause. */
export function reportLeaks(leaks: Leak[], writtenAs: string, advice: string): Report[] {
  if (leaks.length === 0) return [];
  const names = new Set(leaks.flatMap(({ calls }) => calls.map(({ name }) => quoted(name))));
  const what = `The model called ${listOf([...names], "and", 5)} in its text, ${writtenAs}, where no client looks for a call.`;
  if (!leaks.every(({ isDoubtful }) => isDoubtful)) return [{ message: `${what} ${advice}` }];
  return [{ severity: "warning", message: `${what} The tools are unknown, so this may be only data. ${advice}` }];
}
