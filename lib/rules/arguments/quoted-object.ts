import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const quotedObject: CallRule = {
  id: "arguments/quoted-object",
  severity: "error",
  explanation:
    "The model wrote a nested object as JSON inside a string. Parse the string, send the error back, or flatten the object into parameters of its own.",
  examples: {
    passing: ['{"query":"cats","filter":{}}', '{"query":"cats","filter":"{author}"}'],
    failing: ['{"query":"cats","filter":"{\\"author\\":\\"Ada\\"}"}'],
  },
  find: (subject) => mismatchReports(subject, ["object"]),
};
