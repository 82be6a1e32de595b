import { TOO_DEEP } from "@/lib/json/depth";
import { Assignments, VARIABLE } from "./assignments";
import { CURL_START, curlAt } from "./curl";
import { type Excerpt, ExcerptBuilder, unreadableAt } from "./excerpt";
import { httpFacts } from "./http";
import { Refusal } from "./literal";
import { continuesAfter, headOf, isLogLine, type LinePrefix, sharedPrefix, unprefixed } from "./log-lines";
import { TYPE_ARGUMENTS } from "./marks";
import { indexOrEnd, matchAt, type Outline, outlineOf } from "./outline";
import type { Paste } from "./paste";
import { FIELDS_START, printedFieldsAt } from "./printed-fields";
import { streamAt } from "./streams";
import { contentsOf, endOfQuoted, formOf } from "./strings";
import { readValue, serialisedIn, type Value } from "./value";
import { bracketStart, callStart, isRequest, type ValueStart } from "./value-start";

export interface Scanned extends Pick<Paste, "streams" | "urls" | "statuses" | "unreadRequests"> {
  values: Value[];
  hasCurl: boolean;
}

export function scannedWith(values: Value[]): Scanned {
  return { values, streams: [], urls: [], statuses: [], hasCurl: false, unreadRequests: [] };
}

const LEAK =
  /<\/?(?:tool_call|function[=_]|invoke |[|｜]\s?(?:python_tag|tool|channel|start))|\[TOOL_CALLS\]|functools(?=\[)/;
const ESCAPED_JSON = /\[?\{(?:\\n| ){0,20}\\"/;
const QUOTED_DATA = /(?:\bb)?'(?:\[?\{(?:\\n| ){0,20}"|(?:data|event): )|(?:\bb)?"(?:data|event): /;
/** The source lines in a traceback are the library's, and are often shown in part. */
const TRACEBACK_FRAME = /File "[^"\n]{1,300}", line \d+.*(?:\r?\n {4}.*)*/;
const NOTEBOOK_FRAME = /^(?: {1,8}\d+ .*\r?\n){0,10}-{0,8}> +\d+ .*(?:\r?\n {1,8}\d+(?: .*)?)*/;
const FIRST_KEYWORD = /\(\s*(?:#.{0,200}\r?\n\s*){0,5}(?:\w+ ?=[^=]|\*\*\w+,)/;
/** LiteLLM logs a command whose body is a Python dictionary, in quotes that are not escaped. */
const PRINTED_BODY = /-d '(?=\{'\w+': )/;
const SIGN = new RegExp(
  [
    `(?<leak>${LEAK.source})`,
    `(?<frame>${TRACEBACK_FRAME.source}|${NOTEBOOK_FRAME.source})`,
    `(?<fields>${FIELDS_START.source})`,
    `(?<variable>${VARIABLE})`,
    `(?<curl>${CURL_START})`,
    `(?<escaped>${ESCAPED_JSON.source})`,
    `(?<quoted>${QUOTED_DATA.source})`,
    String.raw`(?<event>\b(?:data|event):)`,
    String.raw`(?<![\w.$])(?<callee>[A-Za-z_][\w.]*)(?=(?:${TYPE_ARGUMENTS.source})?${FIRST_KEYWORD.source})`,
    "[[{]",
  ].join("|"),
  "gm",
);
const WRITTEN_CALL =
  /^\[?\s*\{\s*["'](?:name|tool|tool_name|function|action)["']\s*:\s*["'][^"']*["']\s*,\s*["'](?:arguments|parameters|args|input|action_input)["']/;
const REST_OF_OBJECT = /\s*(?:,\s*(["'])[^"'\n]{0,200}\1\s*:|\}|\](?=\s*[,}]))/y;
const HOLDS_DATA = /^\s*(?:[[\s]*\{\s*["']|(?:data|event): )/;
/** Strings, commands and prefixed lines may hold one another, but each level reads its text again. */
const MAX_LEVELS = 4;

/** Finds all the data in a text, in order. It throws where something that is meant as data cannot be read. */
export function scan(excerpt: Excerpt): Scanned {
  const scanned = scannedWith([]);
  new Scanner(excerpt, scanned, 0, false).run();
  return scanned;
}

class Scanner {
  private readonly text: string;
  private readonly textStart: number;
  /** The end of the last thing that was taken. */
  private taken = 0;
  private readonly values: Value[] = [];
  private readonly assignments: Assignments;
  /** Mentions, and objects that a program builds such as its client. They count only if there is nothing else. */
  private readonly incidental = new Set<Value>();
  /** The arguments of calls that send no request. */
  private readonly passedOn: Value[] = [];
  private firstCode: Refusal | undefined;
  /** How many values came before a model's own markup for a call. */
  private beforeModelText: number | undefined;
  private plainFieldsEnd = 0;

  constructor(
    private readonly excerpt: Excerpt,
    private readonly scanned: Scanned,
    private readonly level: number,
    private readonly isLogged: boolean,
  ) {
    this.text = excerpt.text;
    this.assignments = new Assignments(excerpt);
    this.textStart = this.text.search(/\S/);
  }

  run(): void {
    for (let at = 0; ;) {
      const sign = matchAt(SIGN, this.text, at);
      if (!sign) break;
      at = this.readAt(sign) ?? sign.index + (sign.groups?.callee?.length ?? 1);
    }
    this.takeUpTo(this.text.length, this.text.length);
    // What is appended to a list is only a piece of the request that could not be read.
    if (this.scanned.unreadRequests.length > 0) for (const value of this.passedOn) this.incidental.add(value);
    const own = this.values.filter((value) => !this.assignments.absorbed.has(value));
    const essential = own.filter((value) => !this.incidental.has(value));
    if (essential.length === 0 && this.firstCode) throw this.unreadable(this.firstCode);
    for (const value of essential.length > 0 ? essential : own) this.scanned.values.push(value);
  }

  /** Returns where to go on, or undefined if the sign turns out to start nothing. */
  private readAt({ 0: sign, index, groups = {} }: RegExpExecArray): number | undefined {
    if (groups.leak) {
      this.beforeModelText ??= this.values.length;
      return index + sign.length;
    }
    if (groups.frame) return index + sign.length;
    if (groups.fields) return this.readFields(index);
    if (groups.variable) return this.readVariable(sign, index);
    if (groups.event) return this.readStream(index);
    if (groups.curl || groups.escaped || groups.quoted) {
      if (this.level >= MAX_LEVELS) return undefined;
      return groups.curl ? this.readCurl(index) : this.readString(index, groups.quoted);
    }
    const start = groups.callee
      ? callStart(this.text, index, sign)
      : bracketStart(this.text, index, index === this.textStart);
    return start && this.readValue(index, start);
  }

  /** Marks a stretch as read, and looks for HTTP's lines in the text before it. */
  private takeUpTo(start: number, end: number): number {
    const { urls, statuses } = httpFacts(this.excerpt, { start: this.taken, end: start });
    for (const url of urls) this.scanned.urls.push(url);
    for (const status of statuses) this.scanned.statuses.push(status);
    this.taken = end;
    return end;
  }

  /** Returns how many values the inner text holds. */
  private readInner(inner: Excerpt, isLogged: boolean): number {
    const values: Value[] = [];
    const scanned = { ...this.scanned, values };
    const scanner = new Scanner(inner, scanned, this.level + 1, isLogged);
    if (this.beforeModelText !== undefined) scanner.beforeModelText = 0;
    scanner.run();
    this.scanned.hasCurl ||= scanned.hasCurl;
    for (const value of values) this.values.push(value);
    return values.length;
  }

  /** What the name stood for no longer holds. A list or an object that it gets is read as any other. */
  private readVariable(name: string, start: number): number {
    const { assignments } = this;
    const isJavaScript = /(?:const|let|var) $/.test(headOf(this.text, start));
    const scalar = assignments.scalarAfter(start + name.length, isJavaScript);
    if (!scalar) {
      assignments.forget(name);
      return start + name.length;
    }
    const { value, end } = scalar;
    const { node, language } = value;
    const serialised = serialisedIn(value, node);
    const earlierCount = this.values.length;
    assignments.absorbInto(value);
    // The string itself may be the URL.
    this.takeUpTo(end, end);
    if (serialised) this.values.push(serialised);
    else if (node.strings && HOLDS_DATA.test(node.value) && this.level < MAX_LEVELS)
      this.readInner(contentsOf(this.excerpt, node.strings, language), false);
    const held = this.values.slice(earlierCount);
    for (const one of held) one.isIngredient = !isRequest(one.json);
    assignments.set(name, node, held);
    return end;
  }

  private readStream(start: number): number | undefined {
    const found = streamAt(this.excerpt, start, this.taken);
    if (!found) return undefined;
    const { text, spanOf } = found.stream;
    this.scanned.streams.push({ span: spanOf({ start: 0, end: text.length }), text, spanOf });
    return this.takeUpTo(start, found.end);
  }

  private readFields(start: number): number | undefined {
    if (start < this.plainFieldsEnd || this.level >= MAX_LEVELS) return undefined;
    const { call, end } = printedFieldsAt(this.excerpt, start);
    if (!call) {
      this.plainFieldsEnd = end;
      return undefined;
    }
    this.takeUpTo(start, end);
    this.readInner(call, this.isLogged || isLogLine(headOf(this.text, start)));
    return end;
  }

  private readPrefixed(start: number, head: string, prefix: LinePrefix): number {
    const from = Math.max(this.taken, start - head.length + prefix.sample.length);
    const { lines, end } = unprefixed(this.excerpt, from, prefix);
    this.takeUpTo(from, end);
    this.readInner(lines, this.isLogged || isLogLine(head));
    return end;
  }

  private prefixAfter(head: string, lineEnd: number): LinePrefix | undefined {
    return this.level < MAX_LEVELS ? sharedPrefix(head, this.text, lineEnd + 1) : undefined;
  }

  /** Data inside a string that a logger quoted. Without `opening`, the string's own quote came earlier. */
  private readString(index: number, opening: string | undefined): number | undefined {
    const form = formOf(opening ?? '"', opening ? "python" : "json");
    const start = opening ? index + form.open.length : index;
    const { end, isClosed } = endOfQuoted(this.text, start, form.quote);
    const contents = { start, end: isClosed ? end - 1 : end };
    const ending = this.text.slice(Math.max(start, contents.end - 3), contents.end);
    const isOneEvent = /(?:data|event): $/.test(opening ?? "") && /^\s*b?['"]/.test(this.text.slice(end, end + 8));
    // Quotes that were put around JSON without escaping it are only text around it.
    if (opening && (isOneEvent || !isClosed || !/(?:[}\]]|\\n|\.\.\.)$/.test(ending))) return undefined;
    this.takeUpTo(index, end);
    const inner = new ExcerptBuilder(this.excerpt).unescape(contents, form.escapes, form.meaningOf, form).build();
    this.readInner(inner, this.isLogged || isLogLine(headOf(this.text, index)));
    return end;
  }

  private readCurl(start: number): number {
    const head = headOf(this.text, start);
    const prefix = head.trim() === "" ? undefined : this.prefixAfter(head, indexOrEnd(this.text, "\n", start));
    if (prefix) return this.readPrefixed(start, head, prefix);
    const { url, body, input, end, unclosedAt } = curlAt(this.excerpt, start);
    this.scanned.hasCurl = true;
    const printed = PRINTED_BODY.exec(this.text.slice(start, end));
    this.takeUpTo(start, printed ? start + printed.index + printed[0].length : end);
    if (url) this.scanned.urls.push({ span: url.spanOf({ start: 0, end: url.text.length }), url: url.text });
    if (printed) return this.taken;
    if (unclosedAt !== undefined)
      throw unreadableAt(
        this.excerpt,
        unclosedAt,
        "this quote is not closed. Inside single quotes, write an apostrophe as `'\\''`",
      );
    if (!body || (body.text === "@-" && !input)) return end;
    const hasEarlierValue = this.values.length > 0;
    if (this.readInner(body.text === "@-" && input ? input : body, false) > 0 || hasEarlierValue) return end;
    const source = /^(?:@|\$)\S{1,200}$/.exec(body.text)?.[0];
    const cause = source
      ? `curl takes the body from \`${source}\`, which is not here. Paste the body itself`
      : "the body is not JSON";
    throw unreadableAt(body, 0, cause);
  }

  private readValue(index: number, start: ValueStart): number {
    const isLogged = this.isLogged || isLogLine(start.head);
    let prefix: LinePrefix | undefined;
    const outline = outlineOf(this.text, index, (lineEnd) => {
      const shared = this.prefixAfter(start.head, lineEnd);
      if (!continuesAfter(this.text, lineEnd, shared)) return isLogged;
      prefix = shared;
      return shared !== undefined;
    });
    if (prefix) return this.readPrefixed(index, start.head, prefix);
    if (start.role === "noise") return Math.max(index + 1, outline.end);
    const assigned = this.assignments.lookUp;
    const value = readValue(this.excerpt, outline, { language: start.language, isLogged, assigned });
    const refusal = value instanceof Refusal ? value : this.leftover(outline, start);
    if ((refusal || outline.fault) && this.isWrittenCall(outline)) {
      this.values.length = this.beforeModelText ?? 0;
      return this.takeUpTo(index, this.text.length);
    }
    const written = this.text.slice(index, outline.end);
    if (refusal) this.refuse(refusal, start, written);
    else this.keep(value as Value, start, written);
    return this.takeUpTo(index, Math.max(index + 1, outline.end));
  }

  /** A value that is followed by more members or a stray bracket is only a part of a broken one. */
  private leftover(outline: Outline, { head, role }: ValueStart): Refusal | undefined {
    const rest = role === "data" && !outline.fault ? matchAt(REST_OF_OBJECT, this.text, outline.end)?.[0] : undefined;
    if (!rest || /[[{(][^\]})]*$/.test(head)) return undefined;
    const cause = "there is more after the value: it has a closing bracket too many, or lacks an opening one";
    return new Refusal(outline.end + rest.search(/\S/), cause);
  }

  /** A model that writes a call as text often breaks its JSON, which is then the finding and no fault of the paste. */
  private isWrittenCall({ start, end }: Outline): boolean {
    if (this.beforeModelText !== undefined) return true;
    const written = this.text.slice(start, end);
    const isDefinition = /["'](?:properties|required|description)["']/.test(written);
    return this.level === 0 && start > this.textStart && WRITTEN_CALL.test(written) && !isDefinition;
  }

  private refuse(refusal: Refusal, { role }: ValueStart, written: string): void {
    if (role === "data" || refusal.cause === TOO_DEEP || (role === "code" && !refusal.isCode))
      throw this.unreadable(refusal);
    if (role !== "code") return;
    this.firstCode ??= refusal;
    const span = this.excerpt.spanOf({ start: refusal.offset, end: refusal.offset + 1 });
    if (isRequest(written)) this.scanned.unreadRequests.push({ span, cause: refusal.cause });
  }

  private keep(value: Value, { name, role, className }: ValueStart, written: string): void {
    this.assignments.absorbInto(value);
    if (className) value.node.className ??= className;
    this.values.push(value);
    if (name && !value.source && value.cuts.length === 0) this.assignments.set(name, value.node, [value]);
    if (role === "mention") this.incidental.add(value);
    if ((!name && role !== "code") || isRequest(written)) return;
    value.isIngredient = true;
    if (!name) this.passedOn.push(value);
    if (name && (/^\w/.test(written) || role === "code")) this.incidental.add(value);
  }

  private unreadable({ offset, cause }: Refusal): Error {
    return unreadableAt(this.excerpt, offset, cause);
  }
}
