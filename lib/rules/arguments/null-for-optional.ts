import { OPENAI_GUIDE, readIn } from "../citations";
import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const nullForOptional: CallRule = {
  id: "arguments/null-for-optional",
  severity: "error",
  explanation:
    'Models used to strict mode, where every parameter is present, write `null` to mean "not given". In JSON Schema an optional parameter may be absent, but not null. Add `"null"` to its type, or drop nulls before validating.',
  source: readIn(OPENAI_GUIDE),
  examples: {
    passing: ['{"query":null}', '{"query":"cats","filter":{"author":null}}'],
    failing: ['{"query":"cats","limit":null}'],
  },
  find: (subject) => mismatchReports(subject, [undefined]),
};
