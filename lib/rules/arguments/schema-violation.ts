import { isSamePath, startsWith } from "@/lib/json/path";
import { clip, describeValue } from "@/lib/schema/describe";
import type { Violation } from "@/lib/schema/validate";
import { OF_THE_MODEL, TO_THE_MODEL, violationSentences } from "../sentences";
import type { CallRule, CallSubject } from "./subject";
import { undeclaredIn } from "./undeclared";

export const schemaViolation: CallRule = {
  id: "arguments/schema-violation",
  severity: "error",
  explanation:
    "To a model, a schema is only part of the prompt, and even strict modes enforce only some keywords. Validate every call and send back what was expected. It also helps to repeat limits in the parameter's description.",
  examples: {
    passing: ['{"query":"cats","limit":3}', '{"query":"cats","limit":"3"}'],
    failing: ["{}", '{"query":" "}', '{"query":"cats","limit":"a few"}', '{"query":"cats","limit":100}', "[]"],
  },
  find: (subject) =>
    unexplainedViolations(subject).map((violation) => ({
      path: violation.path,
      message: violationSentences(violation, OF_THE_MODEL),
      feedback: violationSentences(violation, TO_THE_MODEL),
    })),
};

/** Those that no other rule gives the cause of. */
function unexplainedViolations(subject: CallSubject): Violation[] {
  const { source, assessment, coerces, isOffered } = subject;
  if (!source || !isOffered) return [];
  if (source.type !== "object") return [{ path: [], expected: "an object", got: describeValue(source) }];
  if (!assessment) return [];
  const strangers = undeclaredIn(subject);
  return assessment.remaining.violations.flatMap((violation) => {
    const { path } = violation;
    const isExplained = strangers.some(
      (stranger) => stranger.replaces === violation || (stranger.isRefused && isSamePath(stranger.path, path)),
    );
    const mismatch = assessment.mismatches.findLast((candidate) => startsWith(path, candidate.path));
    if (isExplained || (mismatch && !coerces)) return [];
    if (mismatch?.meant && isSamePath(mismatch.path, path)) {
      return [
        { ...violation, got: `${describeValue(mismatch.visit.value)}, which converts to ${clip(mismatch.meant.text)}` },
      ];
    }
    const written = source.at(...path);
    return [written ? { ...violation, got: describeValue(written) } : violation];
  });
}
