import { WIRE_NAMES } from "@/lib/wire/formats";
import { type CodeWriter, lines } from "../syntax/code-writer";
import type { LoopPlan } from "./plan";

/** The comment at the top. It is written last, when the variables are known, and holds none of the user's text. */
export function heading(code: CodeWriter, plan: LoopPlan, install: string, run: string): string {
  const { wire, target, isStandIn } = plan;
  const assignments = [...code.variables].map((variable) => `${variable}=... `).join("");
  return code.comment(
    lines(
      `A tool-calling loop on the ${WIRE_NAMES[wire]} API, from Toolfiddle.`,
      isStandIn && "The session used the simulated model, so the model here is a placeholder.",
      !target.key.provider && `Set ${target.key.variable} if the endpoint needs a key.`,
      `\n  ${install}`,
      `  ${assignments}${run}`,
    ),
  );
}
