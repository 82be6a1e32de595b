import type { ReactNode } from "react";
import type { Finding } from "@/lib/rules/finding";
import { counted } from "@/lib/schema/wording";
import { Badge } from "./badge";

/** Counts the gravest kind only, and never hints. */
export function GravestCount({ findings }: { findings: readonly Pick<Finding, "severity">[] }): ReactNode {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.filter(({ severity }) => severity === "warning").length;
  if (errors > 0) return <Badge tone="bad">{counted(errors, "error")}</Badge>;
  return warnings > 0 && <Badge tone="warn">{counted(warnings, "warning")}</Badge>;
}
