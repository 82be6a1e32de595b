import { diagnose } from "@/lib/import/diagnose/diagnose";
import type { Report, ReportedCall } from "@/lib/import/diagnose/report";
import { withoutCredentials } from "@/lib/import/text/credentials";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { asObject, tryParse } from "@/lib/json/value";
import type { Severity } from "@/lib/rules/finding";
import { hasSessionLink } from "@/lib/session/link/find";
import { type Position, positionsOf } from "./lines";
import { readInput } from "./read-input";
import { OutOfTime, withinTime } from "./within-time";

const BASE_SECONDS = 10;
const CHARACTERS_PER_FURTHER_SECOND = 200_000;
const SESSION_ADVICE =
  "Open it in the page, where Problems lists its faults, or copy a request from Wire and check that.";

export interface FileFinding extends Position {
  rule: string;
  severity: Severity;
  message: string;
  pointer?: string;
  /** From 1. */
  frame?: number;
}

export type FileReport =
  | { file: string; format: string; calls: ReportedCall[]; tools: string[]; findings: FileFinding[] }
  | { file: string; error: string };

export async function checkFile(file: string, provider: string | undefined): Promise<FileReport> {
  try {
    const text = await readInput(file);
    return fileReport(file, text, diagnoseInTime(text, provider));
  } catch (error) {
    // A fault of ours must not pass for a finding, nor keep the other files from being checked.
    const cause = error instanceof UnreadablePaste ? error.message : `Toolfiddle failed to check this: ${error}`;
    return { file, error: withoutCredentials(cause).text };
  }
}

function diagnoseInTime(text: string, provider: string | undefined): Report {
  if (text.trim() === "") throw new UnreadablePaste("It is empty.");
  if (text.includes('"toolfiddle"') && asObject(tryParse(text)).format === "toolfiddle") {
    throw new UnreadablePaste(`This is a Toolfiddle session. ${SESSION_ADVICE}`);
  }
  const seconds = BASE_SECONDS + Math.floor(text.length / CHARACTERS_PER_FURTHER_SECOND);
  try {
    return withinTime(seconds * 1000, () => diagnose(text, { provider }));
  } catch (error) {
    if (error instanceof OutOfTime) {
      throw new UnreadablePaste(
        `The check was stopped after ${seconds} s. The usual cause is a \`pattern\` in a schema that backtracks without end, such as \`(a+)+$\`.`,
      );
    }
    if (error instanceof UnreadablePaste && hasSessionLink(text) && !/["{]/.test(text)) {
      throw new UnreadablePaste(`This is a link to a Toolfiddle session. ${SESSION_ADVICE}`);
    }
    throw error;
  }
}

function fileReport(file: string, text: string, { format, calls, tools, findings }: Report): FileReport {
  const positions = positionsOf(
    text,
    findings.map(({ span }) => span.start),
  );
  return {
    file,
    format,
    calls: calls.map(({ id, name, argumentsText, fromText, providerExecuted }) => ({
      id,
      name,
      argumentsText,
      fromText,
      providerExecuted,
    })),
    tools,
    findings: findings.map(({ rule, severity, message, pointer, frame, span }) => ({
      rule,
      severity,
      message: withoutCredentials(message).text,
      pointer,
      frame: frame === undefined ? undefined : frame + 1,
      ...(positions.get(span.start) as Position),
    })),
  };
}
