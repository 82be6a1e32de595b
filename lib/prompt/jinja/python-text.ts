import { unicodeEscape } from "@/lib/json/write";
import type { Source } from "../origins";
import type { Budget } from "./budget";
import { derivedText, joined } from "./traced-text";
import { isDict, isList, isNumber, isText, isUndefined, type Text, text, typeName, type Value } from "./values";

// Values as Python writes them. The library writes them as JavaScript does, which loses `1.0`, `None` and `True`.

/** The arguments of `json.dumps`. */
interface JsonOptions {
  indent?: string;
  separators?: [item: string, key: string];
  sortsKeys?: boolean;
  escapesUnicode?: boolean;
}

interface Notation extends JsonOptions {
  quote(content: string): string;
  scalar(value: Value): string;
  tuple: "[]" | "()";
}

/** Python's `str`. */
export function pythonText(value: Value, budget: Budget): Text {
  if (isText(value)) return value;
  if (isUndefined(value)) return text("");
  return write(value, { quote: pythonQuote, scalar: pythonScalar, tuple: "()" }, budget);
}

export function pythonJson(value: Value, options: JsonOptions, budget: Budget): Text {
  const quote = (content: string): string =>
    options.escapesUnicode ? JSON.stringify(content).replace(/[^ -~]/g, unicodeEscape) : JSON.stringify(content);
  return write(value, { ...options, quote, scalar: jsonScalar, tuple: "[]" }, budget);
}

function write(root: Value, notation: Notation, budget: Budget): Text {
  const { indent, quote } = notation;
  const [comma, colon] = notation.separators ?? [indent === undefined ? ", " : ",", ": "];
  const parts: Text[] = [];
  let length = 0;
  const add = (piece: string, source: Source | undefined): void => {
    length += piece.length;
    budget.allowLength(length);
    const last = parts.at(-1);
    if (last && !last.parts && last.source === source) last.value += piece;
    else parts.push(text(piece, source));
  };
  const lineAt = (depth: number): string => (indent === undefined ? "" : `\n${indent.repeat(depth)}`);

  const visit = (value: Value, depth: number): void => {
    budget.step();
    const { source } = value;
    const entries = entriesOf(value, notation);
    if (!entries) {
      if (!isText(value)) add(notation.scalar(value), source);
      else add(quote(value.value), value.parts ? derivedText(value, quote(value.value)).source : source);
      return;
    }
    const brackets = isDict(value) ? "{}" : value.type === "TupleValue" ? notation.tuple : "[]";
    add(brackets.charAt(0), source);
    entries.forEach(([key, member], position) => {
      add(`${position > 0 ? comma : ""}${lineAt(depth + 1)}${key === undefined ? "" : quote(key) + colon}`, source);
      visit(member, depth + 1);
    });
    add(`${entries.length > 0 ? lineAt(depth) : ""}${brackets.charAt(1)}`, source);
  };
  visit(root, 0);
  return joined(parts);
}

function entriesOf(value: Value, { sortsKeys }: Notation): [string | undefined, Value][] | undefined {
  if (isList(value)) return value.value.map((item) => [undefined, item]);
  if (!isDict(value)) return undefined;
  return sortsKeys ? [...value.value].sort(([a], [b]) => (a < b ? -1 : 1)) : [...value.value];
}

function jsonScalar(value: Value): string {
  if (isNumber(value)) return Number.isFinite(value.value) || value.digits ? pythonNumber(value) : String(value.value);
  if (value.value === null || typeof value.value === "boolean") return String(value.value);
  throw new Error(`it writes ${typeName(value)} as JSON`);
}

function pythonScalar(value: Value): string {
  if (isNumber(value)) return pythonNumber(value);
  if (typeof value.value === "boolean") return value.value ? "True" : "False";
  if (value.value === null) return "None";
  if (isUndefined(value)) return "Undefined";
  throw new Error(`it prints ${typeName(value)}`);
}

function pythonNumber({ type, value, digits }: Value<number>): string {
  if (type === "IntegerValue") return digits ?? String(value);
  if (!Number.isFinite(value)) return String(value).replace("Infinity", "inf").toLowerCase();
  if (Object.is(value, -0)) return "-0.0";
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4)) return value.toExponential().replace(/(?<=e[+-])\d$/, "0$&");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

const SHORT_ESCAPES: Record<string, string> = { "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function pythonQuote(content: string): string {
  const escaped = content.replace(/\\|(?! )[\p{C}\p{Z}]/gu, (found) => SHORT_ESCAPES[found] ?? pointEscape(found));
  return content.includes("'") && !content.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}

const hex = (code: number, width: number): string => code.toString(16).padStart(width, "0");

function pointEscape(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code <= 0xff) return `\\x${hex(code, 2)}`;
  return code <= 0xffff ? unicodeEscape(character) : `\\U${hex(code, 8)}`;
}
