import { asObject, tryParse } from "@/lib/json/value";

/** An error report is short, and parsing a long result would hold up the page. */
const LONGEST_REPORT = 10_000;
const ERROR_OPENINGS = [
  // "Error: …" and "[FAILED] …", but not the tally "Failed: 0".
  /^\W{0,3}(?:tool[ _])?(?:error|exception|failed|failure|fatal)(?:\s*[:\]>](?!\s*(?:0|none|null|false)\b)|[.!]?$)/i,
  /^(?:error (?:[45]\d\d|executing|calling|while)|failed to|an error occurred|traceback \(most recent call last\))/i,
  // An exception's class: "ValueError: …".
  /^[\w.]+(?:Error|Exception)[:(]/,
];

/** The OpenAI formats have no error flag, so a failure can only be told from the text. */
export function reportsFailure(text: string): boolean {
  const opening = text.slice(0, 100).trim();
  if (ERROR_OPENINGS.some((pattern) => pattern.test(opening))) return true;
  if (text.length > LONGEST_REPORT) return false;
  const { error, errors, data, ok, success, isError, is_error, status } = asObject(tryParse(text));
  if (ok === false || success === false || isError === true || is_error === true || status === "error") return true;
  return isFilled(error) || (isFilled(errors) && typeof errors === "object" && !data);
}

/** A number is as likely a measurement or a count as a code. */
function isFilled(field: unknown): boolean {
  if (typeof field === "string") return !/^(|none|null|ok|false)$/i.test(field);
  return field === true || (typeof field === "object" && Object.keys(field ?? {}).length > 0);
}
