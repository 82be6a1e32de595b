import { readCondition, typeClash } from "@/lib/json/condition";
import { parseStrict } from "@/lib/json/source";
import type { Permission } from "@/lib/session/types";

/** `why` is set when a rule could not be applied, so that a person has to decide. */
export type Clearance = { kind: "allowed" } | { kind: "asks"; why?: string } | { kind: "denied"; reason: string };

interface PermissionToCheck {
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
    const name = `Deny rule ${position + 1}`;
    const condition = readCondition(rule.when);
    if (!condition.matches) why ??= `${name} cannot be read: ${condition.problem}.`;
    else if (source?.type !== "object") why ??= "The deny rules cannot be applied to arguments that are not an object.";
    else if (condition.matches(source)) {
      return { kind: "denied", reason: rule.reason.trim() || "These arguments are not allowed." };
    } else {
      const clash = typeClash(condition.source, source)?.join(".");
      if (clash !== undefined)
        why ??= `${name} cannot be applied: it compares \`${clash}\` with a value of another type.`;
    }
  }
  return why || mode === "ask" ? { kind: "asks", why } : { kind: "allowed" };
}
