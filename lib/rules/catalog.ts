import { CALL_RULES } from "./arguments/rules";
import { unchecked } from "./arguments/unchecked";
import { CALLING_RULES } from "./calling/rules";
import { HISTORY_RULES } from "./history/request/rules";
import { CONVERSATION_RULES } from "./history/rules";
import { OPENAPI_RULES } from "./openapi";
import { pasteCut } from "./paste-cut";
import { PROVIDER_RULES } from "./provider/rules";
import { REQUEST_RULES } from "./request/rules";
import { RESULT_RULES } from "./result/rules";
import type { RuleEntry } from "./rule";
import { SCHEMA_RULES } from "./schema/rules";
import { STREAM_RULES } from "./stream/rules";
import { TEXT_RULES } from "./text/rules";

/** No rule imports the validator, so the page can load this without it. */
export const RULES: RuleEntry[] = [
  ...SCHEMA_RULES,
  ...REQUEST_RULES,
  ...HISTORY_RULES,
  ...PROVIDER_RULES,
  ...STREAM_RULES,
  ...TEXT_RULES,
  ...CALLING_RULES,
  ...CALL_RULES,
  unchecked,
  ...CONVERSATION_RULES,
  ...RESULT_RULES,
  pasteCut,
  ...Object.values(OPENAPI_RULES),
];

export function ruleEntry(id: string): RuleEntry | undefined {
  return RULES.find((rule) => rule.id === id);
}
