import type { JsonObject } from "@/lib/json/value";
import { asCode, clipped, counted, formatCount, listOf } from "@/lib/schema/wording";
import type { PastCall } from "@/lib/wire/request-view";
import { type Failure, isDenial } from "./errors/failure";
import { isEmpty, isRecord, isScalar, parseExact, scalarText } from "./exact-json";
import type { Exchange } from "./exchanges";
import { splitIdentifier } from "./language/words";
import { capitalised, quoted, withFullStop } from "./prose";

const MAX_RESULTS = 20;
const MAX_TEXT = 300;
const MAX_VALUE = 120;
const MAX_SUBJECT = 40;
const MAX_ITEMS = 5;
const MAX_FACTS = 8;
const MAX_FACTS_IN_SENTENCE = 4;
const HUGE = 50_000;
const MATCHES_KEY = /^(?:results|matches|hits)$/i;
const LABEL = /^(?:error|denied)(?::\s*|\W*$)/i;

/** An exchange that the model is done with. `closing` says why it stopped trying. */
export type Settled = Exchange & { closing?: string };

/** Retells the results. Every value in the answer comes from a result or its call. */
export function answerFrom(settled: Settled[]): string {
  const paragraphs = settled.slice(0, MAX_RESULTS).flatMap(paragraphsOn);
  if (settled.length > MAX_RESULTS) paragraphs.push(`There are ${settled.length - MAX_RESULTS} more results.`);
  return paragraphs.join("\n\n");
}

function paragraphsOn(settled: Settled): string[] {
  const { call, result, value, failure, closing } = settled;
  const name = call?.name ?? result.name;
  const tool = name ? asCode(name) : "The tool";
  const images = result.images ? `${tool} returned ${counted(result.images, "image")}, which I cannot see.` : "";
  if (images && isEmpty(value) && !failure) return [images];
  const { length } = result.text;
  const size = length > HUGE ? `The result has ${formatCount(length)} characters, so that is only a part.` : "";
  const retold = retell(settled, tool);
  return [closing ? `${retold} ${closing}` : retold, size, images].filter(Boolean);
}

function retell({ call, value, isMalformed, failure }: Exchange, tool: string): string {
  const subject = call && subjectOf(call);
  const about = subject ? ` for ${subject}` : "";
  if (failure) return withFullStop(retellFailure(failure, tool, about));
  if (hasNoMatches(value)) return `${tool} found no matches${about}.`;
  if (isEmpty(value)) return `${tool} returned nothing${about}.`;
  if (Array.isArray(value)) return `${tool} returned ${counted(value.length, "item")}${about}:\n\n${bullets(value)}`;
  if (isRecord(value)) return retellRecord(value, subject, `${tool} returned this${about}:`);
  if (typeof value !== "string") return `${tool} returned ${brief(value)}${about}.`;
  if (isMalformed) {
    return `${tool} returned malformed output${about}: it starts as JSON, but I cannot read it, so I take nothing from it.`;
  }
  return withFullStop(`${tool} returned this${about}: ${clipped(value, MAX_TEXT)}`);
}

function retellFailure(failure: Failure, tool: string, about: string): string {
  const { cause } = failure;
  const { code, message = cause } = isRecord(cause) ? cause : ({} as JsonObject);
  if (isRecord(cause) && code !== undefined && Object.keys(cause).length === 1) {
    return `${tool} failed${about} with the code ${brief(code)}, which does not tell me what to do next`;
  }
  const words = typeof message === "string" ? clipped(message.replace(LABEL, ""), MAX_TEXT) : brief(message);
  const outcome = isDenial(failure) ? `I was not allowed to use ${tool}` : `${tool} failed`;
  return `${outcome}${about}${words && `: ${words}`}`;
}

/** An empty list, alone or as the point of an object: `{"results":[],"total":0}`. */
function hasNoMatches(value: unknown): boolean {
  if (!isRecord(value)) return Array.isArray(value) && value.length === 0;
  const fields = Object.entries(value);
  const lists = fields.filter(([, field]) => Array.isArray(field));
  if (lists.length === 0 || !lists.every(([, list]) => isEmpty(list))) return false;
  return lists.some(([key]) => MATCHES_KEY.test(key)) || fields.every(([, field]) => !field || isEmpty(field));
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
