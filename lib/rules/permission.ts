import { readCondition } from "@/lib/json/condition";
import { parseStrict } from "@/lib/json/source";
import type { Permission } from "@/lib/session/types";

/** `why` is set when a rule could not be applied, so that a person has to decide. */
export type Clearance = { kind: "allowed" } | { kind: "asks"; why?: string } | { kind: "denied"; reason: string };

export interface PermissionToCheck {
  permission: Permission;
  /** As the tool would get them. */
  argumentsText: string;
}

/** A rule that cannot be applied never lets a call through. */
export function checkPermission({ permission, argumentsText }: PermissionToCheck): Clearance {
  const { mode, reason, rules } = permission;
  if (mode === "deny") return { kind: "denied", reason: reason.trim() || "This tool may not be used." };
  const { source } = parseStrict(argumentsText);
  let why: string | undefined;
  for (const [position, rule] of rules.entries()) {
    const { matches, problem } = readCondition(rule.when);
    if (!matches) why ??= `Deny rule ${position + 1} cannot be read: ${problem}.`;
    else if (source?.type !== "object") why ??= "The deny rules cannot be applied to arguments that are not an object.";
    else if (matches(source))
      return { kind: "denied", reason: rule.reason.trim() || "These arguments are not allowed." };
  }
  return why || mode === "ask" ? { kind: "asks", why } : { kind: "allowed" };
}
