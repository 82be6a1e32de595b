import type { Span } from "@/lib/json/span";
import { type Excerpt, ExcerptBuilder, type Quoting } from "./excerpt";

export type Language = "json" | "python" | "javascript";

const OPENING = /^([a-z]{0,2})("""|'''|["'`])/i;
const ESCAPE = /\\(?:u\{[\da-f]{1,6}\}|u[\da-f]{4}|U[\da-f]{8}|x[\da-f]{2}|[0-7]{1,3}|\r\n|[\s\S])/gi;
/** In bytes, one character may take several escapes. */
const BYTE_ESCAPE = new RegExp(`(?:\\\\x[89a-f][\\da-f])+|${ESCAPE.source}`, "gi");
const LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v", "\n": "", "\r\n": "" };
const PLAIN = /^(?:'[^'\\]*'|"[^"\\]*")$/;
const LAST_CODE_POINT = 0x10ffff;

/** Just past the quote that closes a string whose contents begin at `start`, or where it breaks off. */
export function endOfQuoted(text: string, start: number, quote: string): { end: number; isClosed: boolean } {
  const spansLines = quote === "`" || quote.length > 1;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at += text.startsWith("\r\n", at + 1) ? 2 : 1;
    else if (character === quote[0] && text.startsWith(quote, at)) return { end: at + quote.length, isClosed: true };
    else if (!spansLines && (character === "\n" || character === "\r")) return { end: at, isClosed: false };
  }
  return { end: text.length, isClosed: false };
}

function meaningOf(found: string, language: Language): string {
  const body = found.slice(1);
  if (/^[0-7]/.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  const code = /^[uUx]./.test(body) ? Number.parseInt(body.replace(/^.\{?/, ""), 16) : Number.NaN;
  if (code <= LAST_CODE_POINT) return String.fromCodePoint(code);
  const keepsBackslash = language === "python" && !/["'\\]/.test(body);
  return LETTERS[body] ?? (keepsBackslash ? found : body);
}

function meaningInBytes(found: string): string {
  if (!/^\\x[\da-f]/i.test(found)) return meaningOf(found, "python");
  const bytes = found.split("\\x").slice(1);
  return new TextDecoder().decode(Uint8Array.from(bytes, (hex) => Number.parseInt(hex, 16)));
}

/** As the contents of a string in these quotes. */
export function escapeIn(quote: string, text: string): string {
  const inJson = JSON.stringify(text).slice(1, -1);
  const keepsLines = quote === "`" || quote.length > 1;
  return inJson.replace(/\\.|['`]|\$(?=\{)/g, (found) => {
    if (found === '\\"') return quote.startsWith('"') ? found : '"';
    if (found === "\\n" && keepsLines) return "\n";
    return found === quote[0] || (found === "$" && quote === "`") ? `\\${found}` : found;
  });
}

function escapeInBytes(quote: string, text: string): string {
  const asBytes = (found: string): string =>
    Array.from(new TextEncoder().encode(found), (byte) => `\\x${byte.toString(16)}`).join("");
  return escapeIn(quote, text).replace(/[^\0-\x7f]+/g, asBytes);
}

/** How the contents of one string literal are read and written. */
interface StringForm extends Quoting {
  escapes: RegExp;
  meaningOf(found: string): string;
  quote: string;
}

/** `literal` starts with the string's prefix and quote. */
export function formOf(literal: string, language: Language): StringForm {
  const [open = "", prefix = "", quote = ""] = OPENING.exec(literal) ?? [];
  const common = { open, quote, close: quote + (language === "javascript" ? " + " : " ") };
  if (/r/i.test(prefix)) {
    const isSafe = (text: string): boolean => !text.includes(quote.charAt(0)) && !/[\r\n]|\\$/.test(text);
    const besideIt = (text: string): string => `${quote} '${escapeIn("'", text)}' ${open}`;
    return { ...common, escapes: /(?!)/g, meaningOf: String, escape: (text) => (isSafe(text) ? text : besideIt(text)) };
  }
  if (/b/i.test(prefix))
    return { ...common, escapes: BYTE_ESCAPE, meaningOf: meaningInBytes, escape: (text) => escapeInBytes(quote, text) };
  return {
    ...common,
    escapes: ESCAPE,
    meaningOf: (found) => meaningOf(found, language),
    escape: (text) => escapeIn(quote, text),
  };
}

/** Of adjacent literals. Bytes that are not text, such as a signature, become base64, which is how the SDKs send them. */
export function pythonString(literals: string[]): string {
  if (literals.every((literal) => PLAIN.test(literal))) return literals.map((literal) => literal.slice(1, -1)).join("");
  const decoded = (meaning?: (found: string) => string): string[] =>
    literals.map((literal) => {
      const form = formOf(literal, "python");
      return literal.slice(form.open.length, -form.quote.length).replace(form.escapes, meaning ?? form.meaningOf);
    });
  const text = decoded().join("");
  if (!/^b/i.test(literals[0] ?? "") || !text.includes("\uFFFD")) return text;
  const bytes = decoded((run) => run.replace(ESCAPE, (found) => meaningOf(found, "python"))).join("");
  return /[^\0-\xff]/.test(bytes) ? text : btoa(bytes);
}

/** The contents of a string that is written as these literals, one after another. */
export function contentsOf(outer: Excerpt, literals: Span[], language: Language): Excerpt {
  const builder = new ExcerptBuilder(outer);
  for (const { start, end } of literals) {
    const form = formOf(outer.text.slice(start, end), language);
    builder.unescape(
      { start: start + form.open.length, end: end - form.quote.length },
      form.escapes,
      form.meaningOf,
      form,
    );
  }
  return builder.build();
}
