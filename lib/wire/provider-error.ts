import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import type { ProviderError } from "./reading";

const SUCCESS_FIELDS = ["choices", "output", "content", "candidates"];

/** The error that a body or event reports, in any of the envelopes that providers use. */
export function readProviderError(data: JsonObject, frame: number, isErrorLike: boolean): ProviderError | undefined {
  const error = data.error ?? (data.type === "response.failed" ? asObject(data.response).error : undefined);
  // Some servers fill in a blank error on success.
  if (isObject(error) && Object.values(error).some(Boolean)) return fromFields(error, frame);
  if (typeof error === "string" && error) return fromFields({ message: error }, frame);
  if (data.type === "error") return fromFields(data, frame);
  const speaks = isErrorLike && (data.detail ?? data.message) !== undefined;
  return speaks && !SUCCESS_FIELDS.some((field) => field in data) ? fromFields(data, frame) : undefined;
}

function fromFields(fields: JsonObject, frame: number): ProviderError {
  const words = fields.message ?? fields.detail ?? fields;
  const detail = asObject(fields.metadata).raw ?? fields.failed_generation;
  return {
    message: asText(words),
    detail: detail === undefined ? undefined : asText(detail),
    code: [fields.code, fields.status, fields.type].map(asString).find((code) => code && code !== "error"),
    param: asString(fields.param) ?? violatedField(fields),
    frame,
  };
}

/** Google lists the fields at fault among its details. */
function violatedField({ details }: JsonObject): string | undefined {
  const [first] = asArray(details).flatMap((detail) => asArray(asObject(detail).fieldViolations));
  return asString(asObject(first).field);
}

const asText = (value: unknown): string => asString(value) ?? JSON.stringify(value);
