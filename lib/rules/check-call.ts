import { type JsonPath, parseStrict } from "@/lib/json/source";
import { describeValue, shortList } from "@/lib/schema/describe";
import { type Violation, validate } from "@/lib/schema/validate";
import { asCode } from "@/lib/schema/wording";
import { argumentsString } from "@/lib/wire/request-writer";
import type { CallToCheck, Verdict } from "./verdict";

/** A schema's `pattern` can run for ever, so this belongs where it can be stopped. */
export function checkCall(subject: CallToCheck): Verdict {
  const { problems, ...outcomes } = judge(subject);
  const findings = problems.map((message) => ({ rule: "arguments/invalid", severity: "error" as const, message }));
  return { ...outcomes, findings, conversions: [], feedback: problems.join(" ") || undefined };
}

type Judged = Pick<Verdict, "json" | "tool" | "schema"> & { problems: string[] };

function judge({ call, tool, offeredNames }: CallToCheck): Judged {
  const verdict: Judged = { json: "pass", tool: tool ? "pass" : "fail", schema: "unchecked", problems: [] };
  if (!tool) verdict.problems.push(unknownTool(call.name, offeredNames));

  const text = argumentsString(call);
  const { source, problem } = parseStrict(text);
  if (!source) {
    const cause = text.trim() === "" ? "they are empty, where a call without arguments has `{}`" : problem.message;
    return { ...verdict, json: "fail", problems: [...verdict.problems, `The arguments are not JSON: ${cause}.`] };
  }
  if (!tool) return verdict;
  if (source.type !== "object") {
    const problems = [sentence({ path: [], expected: "an object", got: describeValue(source) })];
    return { ...verdict, schema: "fail", problems };
  }

  const validation = validate(tool.parameters ?? "{}", source);
  if ("schemaProblem" in validation) {
    return {
      ...verdict,
      problems: [`The call was not checked, because the tool's schema is faulty: ${validation.schemaProblem}.`],
    };
  }
  const problems = validation.violations.map(sentence);
  if (validation.more > 0) problems.push(`There are ${validation.more} more problems.`);
  return { ...verdict, schema: problems.length > 0 ? "fail" : "pass", problems };
}

function unknownTool(name: string, offeredNames: string[]): string {
  const called = name ? `There is no tool named \`${name}\`.` : "The call has no name.";
  const offered = offeredNames.map(asCode);
  return `${called} The model was offered ${shortList(offered, "and") || "no tools"}.`;
}

function sentence({ path, expected, got }: Violation): string {
  const subject = path.length === 0 ? "The arguments" : `\`${pathText(path)}\``;
  if (got === undefined) return `${subject} is required and must be ${expected}. The model left it out.`;
  return `${subject} must be ${expected}. The model wrote ${got}.`;
}

function pathText(path: JsonPath): string {
  const steps = path.map((step) => (/^[a-z_$][\w$]*$/i.test(String(step)) ? `.${step}` : `[${JSON.stringify(step)}]`));
  return steps.join("").replace(/^\./, "");
}
