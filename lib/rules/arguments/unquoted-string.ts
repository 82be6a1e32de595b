import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const unquotedString: CallRule = {
  id: "arguments/unquoted-string",
  severity: "error",
  explanation:
    "Ids, postcodes and versions look like numbers, so models and servers drop their quotes. Convert the value to its text, or give a quoted example in the description.",
  examples: { passing: ['{"query":"1984"}'], failing: ['{"query":1984}', '{"query":true}'] },
  find: (subject) => mismatchReports(subject, ["string"]),
};
