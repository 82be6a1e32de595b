import type { Severity } from "@/lib/rules/finding";
import { counted } from "@/lib/schema/wording";
import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";
import { STANDARD_INPUT } from "./check-arguments";
import type { FileReport } from "./file-report";

/** They move the cursor, recolour the terminal or reorder what it shows. */
const CONTROL_CHARACTER = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

export type Counts = Record<Severity | "checked" | "unreadable", number>;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const withoutKeys = (text: string): string => text.replace(SECRET_SHAPE, MASK);

const printable = (line: string): string =>
  withoutKeys(line)
    .replace(/\r?\n|\t/g, " ")
    .replace(CONTROL_CHARACTER, escaped);

/** The escapes are JSON's own, so a program reads the same text back. */
export function jsonLine(report: FileReport): string {
  const masked = JSON.stringify(report, (key, value) =>
    typeof value === "string" && key !== "file" ? withoutKeys(value) : value,
  );
  return masked.replace(CONTROL_CHARACTER, escaped);
}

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
