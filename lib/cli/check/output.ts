import type { Severity } from "@/lib/rules/finding";
import { counted } from "@/lib/schema/wording";
import { printable } from "../printable";
import { STANDARD_INPUT } from "./check-arguments";
import type { FileReport } from "./file-report";

export type Counts = Record<Severity | "checked" | "unreadable", number>;

export function textLines(report: FileReport): string[] {
  const name = report.file === STANDARD_INPUT ? "<stdin>" : report.file;
  if ("error" in report) return [printable(`${name}: unreadable: ${report.error}`)];
  return report.findings
    .toSorted((a, b) => a.line - b.line || a.column - b.column)
    .map(({ line, column, severity, rule, message }) =>
      printable(`${name}:${line}:${column}: ${severity} ${rule}: ${message}`),
    );
}

export function summary(counts: Counts): string {
  const found = (["error", "warning", "hint"] as const)
    .filter((severity) => counts[severity] > 0)
    .map((severity) => counted(counts[severity], severity));
  const sentences = [
    counts.checked > 0 && `${found.join(", ") || "No findings"} in ${counted(counts.checked, "file")}.`,
    counts.unreadable > 0 && `${counted(counts.unreadable, "file")} could not be read.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
