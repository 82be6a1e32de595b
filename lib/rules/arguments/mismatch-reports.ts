import { isSamePath, startsWith } from "@/lib/json/path";
import type { Mismatch } from "@/lib/schema/coerce";
import { describeValue } from "@/lib/schema/describe";
import type { Fix } from "../finding";
import { OF_THE_MODEL, quoted, TO_THE_MODEL, violationSentences } from "../sentences";
import { type CallRule, type CallSubject, MOST_FINDINGS } from "./subject";

/** Reports values of the wrong type that plainly mean one of `types`, where `undefined` stands for "left out". */
export function mismatchReports(
  { assessment, coerces }: CallSubject,
  types: (string | undefined)[],
): ReturnType<CallRule["find"]> {
  if (!assessment) return [];
  const { mismatches, remaining } = assessment;
  // Strict validation never looks inside a string.
  const relevant = mismatches.filter(
    ({ meant, isInsideString }) => types.includes(meant?.type) && (coerces || !isInsideString),
  );
  return relevant.slice(0, MOST_FINDINGS + 1).flatMap((mismatch): ReturnType<CallRule["find"]> => {
    const { visit, path, meant } = mismatch;
    const violation = { path, expected: visit.shape.description, got: describeValue(visit.value) };
    const fault = violationSentences(violation, OF_THE_MODEL);
    const left = remaining.violations.filter((other) => startsWith(other.path, path));
    const failsItself = left.some((other) => isSamePath(other.path, path));
    const change = meant ? `to ${quoted(meant.text)}` : "";
    if (coerces) {
      const message = `${fault} ${meant ? `It was converted ${change}.` : "It was left out."}`;
      return failsItself ? [] : [{ path, severity: "warning", message, fix: fixFor(mismatch) }];
    }
    const wouldDo = `A client that coerces would ${meant ? `convert it ${change}` : "leave it out"}.`;
    const isMended = left.length === 0 && !remaining.isRefused(path);
    const feedback = `${violationSentences(violation, TO_THE_MODEL)} ${remedyFor(mismatch, isMended)}`;
    return [
      {
        path,
        message: isMended ? `${fault} ${wouldDo}` : fault,
        feedback,
        fix: isMended ? fixFor(mismatch) : undefined,
      },
    ];
  });
}

function fixFor({ path, meant, isInsideString }: Mismatch): Fix | undefined {
  // Its path leads into a string, where the text has no value to change.
  if (isInsideString) return undefined;
  if (!meant) return { title: "Leave it out", edits: [{ op: "remove", path }] };
  return {
    title: `Write it ${meant.type === "string" ? "in" : "without"} quotes`,
    edits: [{ op: "set", path, json: meant.text }],
  };
}

function remedyFor({ meant }: Mismatch, isMended: boolean): string {
  if (!meant) return "Leave it out when it has no value.";
  if (meant.type === "string") return "Write it in quotes.";
  return isMended ? "Write it without quotes." : "Write a value that fits, without quotes.";
}
