import { parseStrict } from "@/lib/json/source";
import { tryParse } from "@/lib/json/value";
import { Shape } from "@/lib/schema/shape";
import { validate } from "@/lib/schema/validate";
import { RESULT_RULES } from "./result/rules";
import type { ResultSubject } from "./result/subject";
import { applyRules } from "./rule";
import type { Outcome, ResultToCheck, ResultVerdict } from "./verdict";

type Fit = NonNullable<ResultSubject["fit"]>;

export function checkResult({ text, isError, outputSchema }: ResultToCheck): ResultVerdict {
  if (isError || outputSchema === undefined) return { findings: applyRules(RESULT_RULES, { text }) };
  const fit = fitOf(text, outputSchema);
  return { schema: outcomeOf(fit), findings: applyRules(RESULT_RULES, { text, fit }) };
}

function fitOf(text: string, outputSchema: string): Fit {
  const { source, problem } = parseStrict(isBareString(text, outputSchema) ? JSON.stringify(text) : text);
  if (source) return validate(outputSchema, source);
  return { notJson: text.trim() === "" ? "it is empty" : problem.message };
}

/** A tool that returns a string sends it as it is, without quotes. */
function isBareString(text: string, outputSchema: string): boolean {
  const shape = Shape.of(tryParse(outputSchema));
  if (!shape.types.includes("string")) return false;
  const { source } = parseStrict(text);
  return !source || !shape.allows(source);
}

function outcomeOf(fit: Fit): Outcome {
  if ("schemaProblem" in fit) return "unchecked";
  return "notJson" in fit || fit.violations.length > 0 ? "fail" : "pass";
}
