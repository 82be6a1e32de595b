import { sampleArguments, suggestRows } from "@/lib/schema/suggest-rows";
import { checkCall } from "./check-call";
import { checkConversation } from "./check-conversation";
import { checkResult } from "./check-result";
import { checkPermission } from "./permission";
import { checkDefinitions, checkToolList } from "./schema/check-tools";

/** The checks that run users' patterns, or may take long. A `Runner` runs them where they can be stopped. */
export const CHECKS = {
  call: checkCall,
  result: checkResult,
  conversation: checkConversation,
  permission: checkPermission,
  definitions: checkDefinitions,
  toolList: checkToolList,
  suggestRows,
  sampleArguments,
};

export type CheckName = keyof typeof CHECKS;
export type Subject<Name extends CheckName> = Parameters<(typeof CHECKS)[Name]>[0];
export type Checked<Name extends CheckName> = ReturnType<(typeof CHECKS)[Name]>;

export function runCheck<Name extends CheckName>(name: Name, subject: Subject<Name>): Checked<Name> {
  return (CHECKS[name] as (subject: Subject<Name>) => Checked<Name>)(subject);
}
