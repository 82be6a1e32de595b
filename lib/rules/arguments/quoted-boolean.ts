import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const quotedBoolean: CallRule = {
  id: "arguments/quoted-boolean",
  severity: "error",
  explanation:
    'Models quote booleans, and so do servers that read every value of a call as text. The string `"false"` is truthy in JavaScript and Python, so an unchecked one does the opposite of what was meant. Convert it, or send the error back.',
  examples: {
    passing: ['{"query":"cats","exact":false}', '{"query":"cats","exact":"maybe"}'],
    failing: ['{"query":"cats","exact":"false"}', '{"query":"cats","exact":"True"}'],
  },
  find: (subject) => mismatchReports(subject, ["boolean"]),
};
