import { parseStrict } from "@/lib/json/source";
import { assess } from "@/lib/schema/assess";
import { Shape } from "@/lib/schema/shape";
import { type Visit, walk } from "@/lib/schema/walk";
import { argumentsString } from "@/lib/wire/request-writer";
import { NAME_RULES, TEXT_RULES, VALUE_RULES } from "./arguments/rules";
import { schemaViolation } from "./arguments/schema-violation";
import { type CallSubject, MOST_FINDINGS } from "./arguments/subject";
import { unchecked } from "./arguments/unchecked";
import type { Finding } from "./finding";
import { applyRules } from "./rule";
import { MORE_PROBLEMS } from "./sentences";
import type { CallToCheck, Outcome, Verdict } from "./verdict";

type CallFinding = Finding & { feedback?: string };

const isError = ({ severity }: Finding): boolean => severity === "error";

/** A schema's `pattern` can run for ever, so this belongs where it can be stopped. */
export function checkCall(toCheck: CallToCheck): Verdict {
  if (toCheck.call.isFreeText) {
    return { json: "unchecked", tool: "unchecked", schema: "unchecked", findings: [], conversions: [] };
  }
  const { subject, schemaProblem } = examine(toCheck);
  const found = [...applyRules(NAME_RULES, subject), ...argumentFindings(subject)];
  if (schemaProblem !== undefined) {
    const message = `The call was not checked, because the tool's schema is faulty: ${schemaProblem}.`;
    found.push({ rule: unchecked.id, severity: unchecked.severity, message });
  }
  const shown = capped(found, subject);
  const feedback = shown.flatMap((finding) => finding.feedback ?? []).join("\n");
  return {
    json: subject.source ? "pass" : "fail",
    tool: toolOutcome(subject),
    schema: schemaOutcome(subject),
    findings: shown.map(({ feedback: _, ...finding }) => finding),
    ...conversionsOf(subject),
    feedback: feedback || undefined,
  };
}

function examine({ call, tool, offeredNames, coerces }: CallToCheck): { subject: CallSubject; schemaProblem?: string } {
  const text = argumentsString(call);
  const { source, problem } = parseStrict(text);
  const read = { name: call.name, isOffered: tool !== undefined, offeredNames, coerces, text, source, problem };
  if (source?.type !== "object") return { subject: { ...read, visits: [] } };

  const withoutSchema = (): Visit[] => walk({ value: source, shape: Shape.of({}) });
  if (!tool) return { subject: { ...read, visits: withoutSchema() } };
  const assessment = assess(tool.parameters ?? "{}", text, source);
  if ("schemaProblem" in assessment) return { subject: { ...read, visits: withoutSchema() }, ...assessment };
  return { subject: { ...read, assessment, visits: coerces ? assessment.convertedVisits : assessment.visits } };
}

function argumentFindings(subject: CallSubject): CallFinding[] {
  for (const rule of TEXT_RULES) {
    const cause = applyRules([rule], subject);
    if (cause.length > 0) return cause;
  }
  return applyRules(VALUE_RULES, subject);
}

/** Errors come first, so that the cap never hides why a call failed. */
function capped(found: CallFinding[], { assessment }: CallSubject): CallFinding[] {
  const ordered = [...found.filter(isError), ...found.filter((finding) => !isError(finding))];
  const shown = ordered.slice(0, MOST_FINDINGS);
  const hidden = assessment?.remaining.hasMore
    ? { rule: schemaViolation.id, severity: schemaViolation.severity }
    : ordered[MOST_FINDINGS];
  if (!hidden) return shown;
  const { rule, severity } = hidden;
  return [
    ...shown,
    { rule, severity, message: MORE_PROBLEMS, feedback: severity === "error" ? MORE_PROBLEMS : undefined },
  ];
}

function toolOutcome({ isOffered, offeredNames }: CallSubject): Outcome {
  if (isOffered) return "pass";
  return offeredNames ? "fail" : "unchecked";
}

function schemaOutcome({ source, isOffered, assessment, coerces }: CallSubject): Outcome {
  if (source && isOffered && source.type !== "object") return "fail";
  if (!assessment) return "unchecked";
  const fits = coerces ? assessment.remaining.violations.length === 0 : assessment.fitsAsWritten;
  return fits ? "pass" : "fail";
}

function conversionsOf({ assessment, coerces }: CallSubject): Pick<Verdict, "conversions" | "converted"> {
  if (!coerces || !assessment?.mismatches.length) return { conversions: [] };
  const conversions = assessment.mismatches.map(({ path, visit, meant }) => ({
    path,
    from: visit.value.text,
    to: meant?.text,
  }));
  return { conversions, converted: assessment.converted };
}
