import type { RuleEntry } from "../rule";

export const unchecked: RuleEntry = {
  id: "arguments/unchecked",
  severity: "warning",
  explanation:
    "The call could not be compared with its schema, so nothing says that it fits. Either the schema is faulty, or the check was stopped, usually because a `pattern` backtracks without end. Mend the schema.",
};
