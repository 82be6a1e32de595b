import { diagnose } from "@/lib/import/diagnose/diagnose";
import type { Report } from "@/lib/import/diagnose/report";
import { looksLikeOpenApi } from "@/lib/import/openapi/detect";
import { diagnoseApi } from "@/lib/import/openapi/diagnose-api";
import { maskerFor, withoutCredentials } from "@/lib/import/text/credentials";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { asObject, tryParse } from "@/lib/json/value";
import { hasSessionLink } from "@/lib/session/link/find";
import type { Outcome } from "./file-report";
import { type Position, positionsOf } from "./lines";

const SESSION_ADVICE =
  "Open it in the page, where Problems lists its faults, or copy a request from Wire and check that.";

export async function checkText(text: string, provider: string | undefined): Promise<Outcome> {
  if (text.trim() === "") return { error: "It is empty." };
  if (text.includes('"toolfiddle"') && asObject(tryParse(text)).format === "toolfiddle") {
    return { error: `This is a Toolfiddle session. ${SESSION_ADVICE}` };
  }
  try {
    const api = looksLikeOpenApi(text) ? (await import("@/lib/import/openapi/read-api")).readApi(text) : undefined;
    return outcomeOf(api ? diagnoseApi(api, provider) : diagnose(text, { provider }), text);
  } catch (error) {
    if (!(error instanceof UnreadablePaste)) throw error;
    const isLink = hasSessionLink(text) && !/["{]/.test(text);
    return {
      error: isLink
        ? `This is a link to a Toolfiddle session. ${SESSION_ADVICE}`
        : withoutCredentials(maskerFor(text)(error.message)).text,
    };
  }
}

function outcomeOf({ format, calls, tools, findings }: Report, text: string): Outcome {
  const starts = findings.map(({ span }) => span.start);
  const positions = positionsOf(text, starts);
  const masked = maskerFor(text);
  return {
    format,
    calls: calls.map(({ id, name, argumentsText, fromText, providerExecuted }) => ({
      id,
      name,
      argumentsText: masked(argumentsText),
      fromText,
      providerExecuted,
    })),
    tools,
    findings: findings.map(({ rule, severity, message, pointer, frame, span }) => ({
      rule,
      severity,
      message: withoutCredentials(masked(message)).text,
      pointer,
      frame: frame === undefined ? undefined : frame + 1,
      ...(positions.get(span.start) as Position),
    })),
  };
}
