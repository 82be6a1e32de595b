import { unicodeEscape } from "@/lib/json/write";
import { MASK, SECRET_SHAPE } from "@/lib/session/secrets";

/** They move the cursor, recolour the terminal or reorder what it shows. */
const CONTROL_CHARACTER = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const withoutKeys = (text: string): string => text.replace(SECRET_SHAPE, MASK);

/** Anyone's text as one line for a terminal. */
export const printable = (line: string): string =>
  withoutKeys(line)
    .replace(/\r?\n|\t/g, " ")
    .replace(CONTROL_CHARACTER, unicodeEscape);

/** The escapes are JSON's own, so a program reads the same text back. */
export function jsonLine(report: object): string {
  const masked = JSON.stringify(report, (key, value) =>
    typeof value === "string" && key !== "file" ? withoutKeys(value) : value,
  );
  return masked.replace(CONTROL_CHARACTER, unicodeEscape);
}
