import { TOO_DEEP } from "@/lib/json/depth";
import { endOf } from "@/lib/json/edit-entries";
import { JSON_NOTATION, type Notation } from "@/lib/json/edit-style";
import { type JsonPath, type JsonSource, parseTyped } from "@/lib/json/source";
import type { Span } from "@/lib/json/span";
import { type Excerpt, indexAtOffset, sliceOf } from "./excerpt";
import { javaScriptNotation, readJavaScript } from "./javascript";
import { type Literal, LiteralBuilder, Refusal } from "./literal";
import { type Mark, withStandIns } from "./marks";
import type { Outline } from "./outline";
import type { Paste } from "./paste";
import { pythonNotation, readPython } from "./python";
import type { Language } from "./strings";
import { completed } from "./truncation";

/** One whole value in a paste. */
export interface Value {
  language: Language;
  notation: Notation;
  /** The text that the offsets of `node` count in. */
  excerpt: Excerpt;
  node: Omit<Literal, "json" | "children"> & Pick<JsonSource["node"], "children">;
  json: string;
  /** If it is written as JSON. */
  source?: JsonSource;
  cuts: Paste["cuts"];
  /** Where the text stops, if a logger truncated the value. */
  breaksOffAt?: number;
  /** Of the values that were assigned earlier and are now part of this one. */
  usedNames: string[];
  /** A script assigns it or passes it on, and it is not a request. */
  isIngredient?: boolean;
}

interface Surroundings {
  /** What the code around the value is written in, if that shows. */
  language?: Language;
  isLogged: boolean;
  assigned(name: string): Literal | undefined;
}

const LIKE_JSON = /^[\s[]*(?:\{\s*)?"/;
const LIKE_JAVASCRIPT = /^[\s[]*(?:[\w$]+ )?\{(?: |\s*[\w$]+:)/;

export function jsonValue(excerpt: Excerpt, source: JsonSource): Value {
  const { node, text: json } = source;
  return { language: "json", notation: JSON_NOTATION, excerpt, node, json, source, cuts: [], usedNames: [] };
}

/** Reads it in whichever language takes it. If none does, the parser that got furthest says why. */
export function readValue(excerpt: Excerpt, outline: Outline, around: Surroundings): Value | Refusal {
  const { text } = excerpt;
  const written = text.slice(outline.start, outline.end);
  const whole = outline.fault
    ? completed(text, outline, around.isLogged)
    : { code: withStandIns(text, outline, outline.marks), marks: outline.marks };
  if (!whole) return faultOf(text, outline);
  const refusals: Refusal[] = [];
  for (const language of languagesFor(written, around)) {
    const value =
      language === "json" ? readJson(excerpt, outline, whole) : readLiteral(excerpt, outline, whole, language, around);
    if (!(value instanceof Refusal)) return value;
    // Python would join two strings that lack a comma or a colon between them, and so hide the fault.
    if (language === "json" && refusals.length === 0 && text[value.offset] === '"') return value;
    refusals.push(value);
  }
  const wellFormed = refusals.find((refusal) => refusal.isCode);
  return wellFormed ?? refusals.reduce((best, refusal) => (refusal.offset > best.offset ? refusal : best));
}

function languagesFor(written: string, { language }: Surroundings): Language[] {
  if (/^\w/.test(written)) return [language ?? "python"];
  const likely: Language = LIKE_JAVASCRIPT.test(written) ? "javascript" : "python";
  const isJsonFirst = !language && !/^[\s[]*\{\s*['\w]/.test(written);
  return [...new Set<Language>([language ?? (isJsonFirst ? "json" : likely), likely, "python", "javascript", "json"])];
}

/** In JSON, the parser finds an earlier cause, such as a quote that was not escaped. */
function faultOf(text: string, outline: Outline): Refusal {
  const written = text.slice(outline.start, outline.end + 1);
  const { problem, cause } = parseTyped(
    withStandIns(text, { start: outline.start, end: outline.end + 1 }, outline.marks),
  );
  const isJsonFault =
    problem && LIKE_JSON.test(written) && !/^(?:True|False|None|['#])/.test(written.slice(problem.offset));
  if (isJsonFault && outline.fault !== TOO_DEEP) return new Refusal(outline.start + problem.offset, cause);
  return new Refusal(outline.unclosed?.string?.start ?? outline.end, outline.fault as string);
}

/** A value as the parsers are given it. */
interface Whole {
  code: string;
  marks: Mark[];
}

function readJson(excerpt: Excerpt, outline: Outline, whole: Whole): Value | Refusal {
  const { source, problem, cause } = parseTyped(whole.code);
  if (!source) return new Refusal(outline.start + problem.offset, cause);
  if (whole.marks.length === 0) return jsonValue(sliceOf(excerpt, outline), source);
  const value = readLiteral(excerpt, outline, whole, "javascript", { isLogged: false, assigned: () => undefined });
  return value instanceof Refusal ? value : { ...value, language: "json", notation: JSON_NOTATION };
}

function readLiteral(
  excerpt: Excerpt,
  outline: Outline,
  whole: Whole,
  language: Language,
  around: Surroundings,
): Value | Refusal {
  const builder = new LiteralBuilder(whole.code, outline.start, whole.marks, around.assigned);
  let node: Literal;
  try {
    node = language === "python" ? readPython(builder) : readJavaScript(builder);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
  const quote = /['"]/.exec(whole.code)?.[0] ?? "'";
  const notation =
    language === "python" ? pythonNotation(quote) : javaScriptNotation(quote, LIKE_JSON.test(whole.code));
  const cuts = whole.marks.flatMap((mark) =>
    mark.cut ? [{ span: excerpt.spanOf(mark), path: pathAt(node, mark.cut.at), message: mark.cut.message }] : [],
  );
  const breaksOffAt = outline.fault ? outline.end : undefined;
  return {
    language,
    notation,
    excerpt,
    node,
    json: node.json ?? "null",
    cuts,
    breaksOffAt,
    usedNames: [...builder.usedNames],
  };
}

/** Of the innermost value that holds this character. */
function pathAt(root: Literal, offset: number): JsonPath {
  const path: (string | number)[] = [];
  for (let node = root; ;) {
    const entries = node.children ?? [];
    const index = indexAtOffset(entries, offset, (entry) => entry.offset);
    const entry = entries[index];
    const [key, value] = entry?.type === "property" ? (entry.children ?? []) : [undefined, entry];
    if (!value || offset < value.offset || offset >= endOf(value)) return path;
    path.push(key ? key.value : index);
    node = value;
  }
}

/** What a string is the JSON of, where the text shows that as a literal. */
export function serialisedIn(value: Value, { serialised }: Value["node"]): Value | undefined {
  return serialised && { ...value, node: serialised, json: serialised.json ?? "null", cuts: [] };
}

/** In the pasted text. */
export function spanOfNode(value: Value, node: Value["node"]): Span {
  const limit = value.breaksOffAt ?? Number.POSITIVE_INFINITY;
  return value.excerpt.spanOf({ start: node.offset, end: Math.min(endOf(node), limit) });
}
