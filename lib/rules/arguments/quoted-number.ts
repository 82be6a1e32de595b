import { mismatchReports } from "./mismatch-reports";
import type { CallRule } from "./subject";

export const quotedNumber: CallRule = {
  id: "arguments/quoted-number",
  severity: "error",
  explanation:
    "Models quote numbers, most often ones that they copy from text, and some servers read every value of a call as text. Convert it, turn on strict mode at the provider, or send the error back.",
  examples: {
    passing: ['{"query":"3"}', '{"query":"cats","limit":"a few"}', '{"query":"cats","limit":"3.5"}'],
    failing: ['{"query":"cats","limit":"3"}', '{"query":"cats","limit":"100"}', '{"query":"cats","ids":[1,"2"]}'],
  },
  find: (subject) => mismatchReports(subject, ["number"]),
};
