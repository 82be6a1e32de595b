import type { JsonObject } from "@/lib/json/value";
import { asCode, counted, listOf } from "@/lib/schema/wording";
import type { HistoryItem, PastCall, PastResult } from "@/lib/wire/request-view";
import { isRecord, isScalar, parseExact, scalarText } from "./exact-json";
import { splitIdentifier } from "./language/words";
import { capitalised, clipped, quoted, withFullStop } from "./prose";

const MAX_RESULTS = 20;
const MAX_TEXT = 300;
const MAX_VALUE = 120;
const MAX_SUBJECT = 40;
const MAX_ITEMS = 5;
const MAX_FACTS = 8;
const MAX_FACTS_IN_SENTENCE = 4;

/** Retells the results among these items. Every value in the answer comes from a result or its call. */
export function answerFrom(items: HistoryItem[]): string {
  const unanswered = items.filter((item) => item.kind === "call");
  const results = items.filter((item) => item.kind === "result");
  const paragraphs = results.slice(0, MAX_RESULTS).map((result) => retell(result, takeCall(unanswered, result)));
  if (results.length > MAX_RESULTS) paragraphs.push(`There are ${results.length - MAX_RESULTS} more results.`);
  return paragraphs.join("\n\n");
}

function takeCall(calls: PastCall[], result: PastResult): PastCall | undefined {
  const index = calls.findIndex((call) => (result.id ? call.id === result.id : call.name === result.name));
  return index === -1 ? undefined : calls.splice(index, 1)[0];
}

function retell(result: PastResult, call: PastCall | undefined): string {
  const name = call?.name ?? result.name;
  const tool = name ? asCode(name) : "The tool";
  const subject = call && subjectOf(call);
  const about = subject ? ` for ${subject}` : "";
  const parsed = parseExact(result.text);
  const value = parsed === undefined ? result.text.trim() : parsed;

  const failure = failureIn(value, result.isError);
  if (failure !== undefined) return withFullStop(`${tool} failed${about}${failure && `: ${failure}`}`);
  if (isEmpty(value)) return `${tool} returned nothing${about}.`;
  if (Array.isArray(value)) return `${tool} returned ${counted(value.length, "item")}${about}:\n\n${bullets(value)}`;
  if (isScalar(value) && typeof value !== "string") return `${tool} returned ${brief(value)}${about}.`;
  if (!isRecord(value)) return withFullStop(`${tool} returned this${about}: ${clipped(scalarText(value), MAX_TEXT)}`);
  return retellRecord(value, subject, `${tool} returned this${about}:`);
}

/** What the call was about: its first argument that is short enough to be named. */
function subjectOf({ argumentsText }: PastCall): string | undefined {
  const values = parseExact(argumentsText);
  const [key, first] = (isRecord(values) && Object.entries(values)[0]) || [];
  if (typeof first !== "string" || first === "" || first.length > MAX_SUBJECT) {
    return key && /id$/i.test(key) && isScalar(first) ? clipped(scalarText(first), MAX_SUBJECT) : undefined;
  }
  return /^\p{Lu}[\p{L}\d ,.-]*$/u.test(first) ? first : quoted(first);
}

/** The words of the error, if the result is one. The OpenAI formats have no flag, so there the content decides. */
function failureIn(value: unknown, isFlagged: boolean): string | undefined {
  const error = isRecord(value) && !isEmpty(value.error) ? value.error : undefined;
  const opensAsError = typeof value === "string" && /^\w{0,30}(error|exception):/i.test(value);
  if (!isFlagged && !error && !opensAsError) return undefined;
  const cause = error && error !== true ? error : value;
  const message = isRecord(cause) && typeof cause.message === "string" ? cause.message : cause;
  return typeof message === "string" ? clipped(message.replace(/^error:\s*/i, ""), MAX_TEXT) : brief(message);
}

function retellRecord(record: JsonObject, subject: string | undefined, heading: string): string {
  const all = factsOf(record);
  const news = all.filter(({ value }) => value !== subject);
  const facts = news.length > 0 ? news : all;
  const [list] = facts.filter(({ value }) => Array.isArray(value) && value.some(isRecord));
  const plain = facts.filter((fact) => fact !== list);
  const paragraphs: string[] = [];
  if (plain.length > MAX_FACTS_IN_SENTENCE) {
    const lines = plain.slice(0, MAX_FACTS).map(({ label, value }) => `${capitalised(label)}: ${brief(value)}`);
    paragraphs.push(heading, bulleted(lines, plain.length));
  } else if (plain.length > 0) {
    const sentence = listOf(plain.map(clauseOf), "and");
    paragraphs.push(withFullStop(subject ? `For ${subject}, ${sentence}` : capitalised(sentence)));
  }
  if (Array.isArray(list?.value)) {
    const about = subject && plain.length === 0 ? ` for ${subject}` : "";
    paragraphs.push(`${capitalised(list.label)}${about} (${counted(list.value.length, "item")}):`, bullets(list.value));
  }
  return paragraphs.join("\n\n");
}

interface Fact {
  label: string;
  value: unknown;
}

const MEASURE_KEYS: Record<string, RegExp> = {
  unit: /^(temp|temperature|value|amount|distance|weight|result)$/i,
  currency: /^(price|amount|total|balance|cost)$/i,
};

/** The fields with nested objects spread out, and a unit joined to its number when only one can be meant. */
function factsOf(record: JsonObject, parent = ""): Fact[] {
  const fields = new Map(Object.entries(record));
  for (const [unitKey, measureKey] of Object.entries(MEASURE_KEYS)) {
    const unit = fields.get(unitKey);
    const measures = [...fields].filter(([key, value]) => typeof value === "number" && measureKey.test(key));
    const [measure] = measures;
    if (typeof unit !== "string" || !measure || measures.length > 1) continue;
    fields.set(measure[0], `${measure[1]} ${unit}`).delete(unitKey);
  }
  return [...fields].flatMap(([key, value]) => {
    const own = clipped(splitIdentifier(key).join(" ").toLowerCase() || key, MAX_SUBJECT);
    if (isRecord(value) && !isEmpty(value)) return factsOf(value, /^(data|result)$/.test(own) ? parent : `${own} `);
    return [{ label: parent + own, value }];
  });
}

function clauseOf({ label, value }: Fact): string {
  if (typeof value === "boolean") return `${quoted(label)} is ${value}`;
  const isPlural = /[^sui]s$/.test(label);
  return `the ${label} ${isPlural ? "are" : "is"} ${brief(value)}`;
}

/** Any value on one short line. */
function brief(value: unknown): string {
  if (isEmpty(value)) return value === null ? "null" : "empty";
  if (isScalar(value)) return clipped(scalarText(value), MAX_VALUE).replace(/\s+/g, " ");
  if (Array.isArray(value)) {
    if (!value.every(isScalar)) return counted(value.length, "item");
    return listOf(
      value.map((item) => brief(item)),
      "and",
      MAX_ITEMS,
    );
  }
  const facts = factsOf(value as JsonObject);
  const shown = facts.slice(0, MAX_ITEMS).map((fact) => `${fact.label}: ${brief(fact.value)}`);
  return shown.join(", ") + (facts.length > MAX_ITEMS ? ", …" : "");
}

function isEmpty(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.keys(value).length === 0 : (value ?? "") === "";
}

function bullets(items: unknown[]): string {
  return bulleted(
    items.slice(0, MAX_ITEMS).map((item) => brief(item)),
    items.length,
  );
}

function bulleted(lines: string[], total: number): string {
  const rest = total > lines.length ? [`and ${total - lines.length} more`] : [];
  return [...lines, ...rest].map((line) => `- ${line}`).join("\n");
}
