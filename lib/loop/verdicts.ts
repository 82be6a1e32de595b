import type { Verdict } from "@/lib/rules/verdict";
import type { ModelTurn } from "@/lib/session/types";
import type { Call } from "@/lib/wire/reading";
import { readDefinition } from "@/lib/wire/tool-definition";
import type { Runner } from "./runner";

const verdicts = new WeakMap<Call, Promise<Verdict>>();

/** A call is judged by the tools that the model was offered at the time, not by what they have become. */
export function verdictOn(runner: Runner, texts: readonly string[], turn: ModelTurn, call: Call): Promise<Verdict> {
  let verdict = verdicts.get(call);
  if (!verdict) {
    const offered = turn.setup.tools.flatMap((position) => readDefinition(texts[position] ?? "").definition ?? []);
    const tool = offered.find(({ name }) => name === call.name);
    const offeredNames = tool ? [] : offered.map(({ name }) => name);
    verdict = runner
      .check("call", { call, tool: tool && { parameters: tool.parameters }, offeredNames, coerces: false })
      .catch(({ message }: Error): Verdict => {
        const findings = [{ rule: "arguments/unchecked", severity: "warning" as const, message }];
        return { json: "unchecked", tool: tool ? "pass" : "fail", schema: "unchecked", findings, conversions: [] };
      });
    verdicts.set(call, verdict);
  }
  return verdict;
}
