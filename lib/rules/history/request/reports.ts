import { counted } from "@/lib/schema/wording";
import type { Report } from "../../rule";
import { quoted } from "../../sentences";
import type { CallRecord } from "./subject";

/** "`get_weather` (`call_1`)" */
export function callName({ part: { name, id } }: CallRecord): string {
  if (!name) return id ? quoted(id) : "a tool";
  return id ? `${quoted(name)} (${quoted(id)})` : quoted(name);
}

/** A fault in the code that builds a history recurs on every turn. It is reported once, with a fix for every place. */
export function oncePerCause(reports: Report[]): Report[] {
  const causes = new Map<string, [Report, ...Report[]]>();
  for (const report of reports) {
    const cause = `${report.severity} ${report.fix?.title}`;
    const same = causes.get(cause);
    if (same) same.push(report);
    else causes.set(cause, [report]);
  }
  return [...causes.values()].map((same) => {
    const [first] = same;
    if (same.length === 1) return first;
    const message = `${first.message} The same holds in ${counted(same.length - 1, "more place")}.`;
    return {
      ...first,
      message,
      fix: first.fix && { ...first.fix, edits: same.flatMap(({ fix }) => fix?.edits ?? []) },
    };
  });
}
