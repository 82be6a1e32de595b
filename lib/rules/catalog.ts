import { CALL_RULES } from "./arguments/rules";
import { unchecked } from "./arguments/unchecked";
import { CONVERSATION_RULES } from "./history/rules";
import { RESULT_RULES } from "./result/rules";
import type { RuleEntry } from "./rule";

/** No rule imports the validator, so the page can load this without it. */
export const RULES: RuleEntry[] = [...CALL_RULES, unchecked, ...RESULT_RULES, ...CONVERSATION_RULES];

export function explanationOf(ruleId: string): string | undefined {
  return RULES.find(({ id }) => id === ruleId)?.explanation;
}
