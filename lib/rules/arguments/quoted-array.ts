import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const quotedArray: CallRule = {
  id: "arguments/quoted-array",
  severity: "error",
  explanation:
    "The model wrote the array as JSON inside a string, which is common with long or nested values. Code that loops over it gets characters. Parse the string, or send the error back.",
  examples: {
    passing: ['{"query":"cats","ids":[1,2]}', '{"query":"cats","ids":"1,2"}'],
    failing: ['{"query":"cats","ids":"[1,2]"}'],
  },
  find: (subject) => mismatchReports(subject, ["array"]),
};
