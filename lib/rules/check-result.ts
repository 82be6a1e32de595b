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
  let { source, problem } = parseStrict(text);
  // A tool that returns a string sends it as it is, without quotes.
  const { types } = Shape.of(tryParse(outputSchema));
  if (types.includes("string") && !(source && types.some((type) => type !== "string")) && source?.type !== "string") {
    source = parseStrict(JSON.stringify(text)).source;
  }
  return source
    ? validate(outputSchema, source)
    : { notJson: text.trim() === "" ? "it is empty" : `${problem?.message}` };
}

function outcomeOf(fit: Fit): Outcome {
  if ("schemaProblem" in fit) return "unchecked";
  return "notJson" in fit || fit.violations.length > 0 ? "fail" : "pass";
}
