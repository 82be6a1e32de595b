import type { ReportedCall } from "@/lib/import/diagnose/report";
import type { Severity } from "@/lib/rules/finding";
import type { Position } from "./lines";

export interface FileFinding extends Position {
  rule: string;
  severity: Severity;
  message: string;
  pointer?: string;
  /** From 1. */
  frame?: number;
}

export type Outcome =
  { format: string; calls: ReportedCall[]; tools: string[]; findings: FileFinding[] } | { error: string };

export type FileReport = { file: string } & Outcome;
