import { CALL_RULES } from "./arguments/rules";
import { type CallExample, EXAMPLE_TOOL } from "./arguments/subject";
import { findingsOfExample as ofCalling } from "./calling/check-example";
import { CALLING_RULES } from "./calling/rules";
import { checkCall } from "./check-call";
import { checkConversation } from "./check-conversation";
import { checkResult } from "./check-result";
import type { Finding } from "./finding";
import { checkHistoryExample } from "./history/request/check-example";
import { HISTORY_RULES } from "./history/request/rules";
import { CONVERSATION_RULES } from "./history/rules";
import { PROVIDER_RULES } from "./provider/rules";
import { findingsOfExample as ofRequest } from "./request/check-request";
import { REQUEST_RULES } from "./request/rules";
import { RESULT_RULES } from "./result/rules";
import { findingsOfExample as ofTools } from "./schema/check-tools";
import { SCHEMA_RULES } from "./schema/rules";
import { findingsOfExample as ofResponse } from "./stream/check-example";
import { STREAM_RULES } from "./stream/rules";
import { findingsOfExample as ofText } from "./text/check-example";
import { TEXT_RULES } from "./text/rules";

/** A rule's examples, each ready to be put through every rule of its kind. */
interface ExampleChecks {
  id: string;
  passing: (() => Finding[])[];
  failing: (() => Finding[])[];
}

interface WithExamples {
  id: string;
  examples: { passing: unknown[]; failing: unknown[] };
}

function checksOf<Rule extends WithExamples>(
  rules: Rule[],
  check: (rule: Rule, example: Rule["examples"]["failing"][number]) => Finding[],
): ExampleChecks[] {
  return rules.map((rule) => ({
    id: rule.id,
    passing: rule.examples.passing.map((example) => () => check(rule, example)),
    failing: rule.examples.failing.map((example) => () => check(rule, example)),
  }));
}

function ofCall(example: CallExample): Finding[] {
  const name = typeof example === "string" ? EXAMPLE_TOOL.name : example.name;
  const argumentsText = typeof example === "string" ? example : "{}";
  return checkCall({
    call: { kind: "call", name, argumentsText },
    tool: name === EXAMPLE_TOOL.name ? EXAMPLE_TOOL : undefined,
    offeredNames: [EXAMPLE_TOOL.name],
    coerces: false,
  }).findings;
}

export const EXAMPLE_CHECKS: ExampleChecks[] = [
  ...checksOf(SCHEMA_RULES, ofTools),
  ...checksOf(REQUEST_RULES, ofRequest),
  ...checksOf(HISTORY_RULES, (_, example) => checkHistoryExample(example)),
  ...checksOf([...PROVIDER_RULES, ...STREAM_RULES], ofResponse),
  ...checksOf(TEXT_RULES, ofText),
  ...checksOf(CALLING_RULES, ofCalling),
  ...checksOf(CALL_RULES, (_, example) => ofCall(example)),
  ...checksOf(CONVERSATION_RULES, (_, example) => checkConversation(example)),
  ...checksOf(RESULT_RULES, (_, example) => checkResult(example).findings),
];
