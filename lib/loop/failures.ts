import { asArray, asObject, type JsonObject, tryParse } from "@/lib/json/value";
import type { ResultContent } from "@/lib/session/types";

export interface FailingTool {
  name: string;
  outputSchema?: string;
  /** What the tool returns when all goes well, if that is known. */
  usualResult?: string;
}

interface Failure {
  label: string;
  detail: string;
  resultFor(tool: FailingTool): ResultContent;
}

const HUGE_ROWS = 2500;
const MALFORMED_LENGTH = 400;

const error = (code: string, message?: string): ResultContent => ({
  text: JSON.stringify({ error: { code, message } }),
  isError: true,
});

/** The outcomes that models handle differently. */
export const FAILURES: Failure[] = [
  {
    label: "No matches",
    detail: "It worked and found nothing. Does the model say so, or make something up?",
    resultFor: (tool) => ({ text: JSON.stringify(emptyResult(tool)), isError: false }),
  },
  {
    label: "Coded error",
    detail: "A code with no words. The model can only guess.",
    resultFor: () => error("E_UPSTREAM_4012"),
  },
  {
    label: "Error that says what to do",
    detail: "It names the next step, which a model can follow.",
    resultFor: ({ name }) => error("RATE_LIMITED", `Too many requests. Call ${name} again with the same arguments.`),
  },
  {
    label: "Timeout",
    detail: "Nobody knows whether it ran. Does the model try again?",
    resultFor: ({ name }) => error("TIMEOUT", `${name} did not answer within 30 s. It may or may not have run.`),
  },
  {
    label: "Malformed output",
    detail: "JSON that breaks off into a proxy's error page, not marked as an error.",
    resultFor: (tool) => ({ text: malformedResult(tool), isError: false }),
  },
  {
    label: "Huge result",
    detail: "2,500 rows, enough to crowd the context window.",
    resultFor: () => ({ text: hugeResult(), isError: false }),
  },
];

const EMPTY_OF_TYPE: JsonObject = { array: [], integer: 0, number: 0, string: "", boolean: false, object: {} };

/** In the tool's own shape, where that has a list to leave empty. */
function emptyResult({ outputSchema = "", usualResult = "" }: FailingTool): unknown {
  const schema = asObject(tryParse(outputSchema));
  const usual = tryParse(usualResult);
  if (schema.type === "array" || Array.isArray(usual)) return [];
  const types = Object.entries(asObject(schema.properties)).map(([key, part]) => [key, asObject(part).type] as const);
  if (types.some(([, type]) => type === "array")) {
    const kept = types.filter(([key, type]) => type === "array" || asArray(schema.required).includes(key));
    return Object.fromEntries(kept.map(([key, type]) => [key, EMPTY_OF_TYPE[String(type)] ?? null]));
  }
  const [listKey = "results"] = Object.entries(asObject(usual)).find(([, value]) => Array.isArray(value)) ?? [];
  return { [listKey]: [] };
}

function malformedResult({ usualResult = "" }: FailingTool): string {
  const whole = /^\s*[[{]/.test(usualResult) ? usualResult : '{"results":[{"id":1,"title":"The first of several"}]}';
  const start = whole.slice(0, Math.min(MALFORMED_LENGTH, Math.ceil(whole.length * 0.6))).toWellFormed();
  return `${start}<html><head><title>502 Bad Gateway</title></head></html>`;
}

function hugeResult(): string {
  const summary = "One row of many, most of which the model has no use for.";
  const rows = Array.from({ length: HUGE_ROWS }, (_, row) =>
    JSON.stringify({ id: row + 1, title: `Record ${row + 1}`, summary }),
  );
  return `{"results":[\n${rows.join(",\n")}\n]}`;
}
