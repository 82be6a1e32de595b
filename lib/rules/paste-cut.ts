import type { RuleEntry } from "./rule";

export const pasteCut: RuleEntry = {
  id: "paste/cut",
  severity: "warning",
  explanation:
    "The logger left something out, as Node does with `[Object]` and many loggers do with `...`, so the diagnosis may be incomplete. Log the whole value with `JSON.stringify` or `json.dumps`, and paste that.",
};
