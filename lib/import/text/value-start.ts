import { headOf, sharedPrefix } from "./log-lines";
import { TYPE_ARGUMENTS } from "./marks";
import { matchAt } from "./outline";
import type { Language } from "./strings";

/** What the text around an opening bracket says about the value there. */
export interface ValueStart {
  head: string;
  /**
   * `data` has to be readable. `code` is part of a program, where a value that needs evaluating matters only if there
   * is no other. A `mention` in a sentence counts only if it can be read, and `noise` never does.
   */
  role: "data" | "code" | "mention" | "noise";
  /** The variable that it is assigned to. */
  name?: string;
  language?: Language;
  className?: string;
}

const GAP = String.raw`\s*(?:(?:(?://|#).{0,200}\r?\n|/\*[^*]{0,200}\*+/)\s*){0,5}`;
const OBJECT = new RegExp(String.raw`\{${GAP}(?:["'\x60]|[\w$]+\s*[:,]|\.\.\.)`, "y");
const LIST = new RegExp(
  String.raw`\[${GAP}(?:\[\s*){0,3}(?:\{|\(['"]|(?:new |[\w.]{0,80}\.)?_?[A-Z]\w*(?:(?:${TYPE_ARGUMENTS.source})?\((?:\s*\w+=|['"{])| \{)|(?<=\s\[)Object\b)`,
  "y",
);
const AT_TEXT_START = /\{(?!\{[^{]|\w+\})|\[\s*(?:["']|[\d.]+,|\[\s*\[)/y;
const ALONE_ON_LINE = /.[ \t]*\r?\n/y;
const QUOTED_KEY = /[\s[]*\{\s*(["'])[^"'\n]*\1\s*:/y;
const ON_ONE_LINE = /.{0,200}[}\]]|(?<=["']).["']/y;

const ASSIGNMENT = /^[ \t]*(?:export )?(const |let |var )?([\w$.]+)(?: ?:[^=]{1,200})?( ?)= *$/;
const DECLARATION =
  /^\s*(?:export |default )*(?:import|interface|type|class|enum|return|function)\b|\bnew (?!\w*Message)[\w.]+\($|(?:\)|=>|\b(?:const|let|var)) $/;
/** A comment, or the last line of a stack, after which Node prints the error's fields. */
const ASIDE = /^\s*(?:# |\/\/|at .*[\d)] $)/;
const NOISY_HEADER = /^(?:< )?(?:report-to|nel): $/i;
const SENDS_REQUEST =
  /(?:^|\.)(?:create|stream|parse|a?completion|complete(?:_async)?|generate_content(?:_stream)?|generateContent(?:Stream)?|chat|converse(?:_stream)?|count_tokens|dict)$/;

const REQUEST_FIELD = /[{(,\s]["']?(?:messages|contents)["']?\s*[:=,}]|\bbody["']?: *JSON\.stringify\(/;
const fieldNamed = (name: string): RegExp => new RegExp(String.raw`[{(,\s]["']?${name}["']?\s*[:=,}]`);
const RESPONSES_FIELDS = ["model", "input"].map(fieldNamed);

/** Whether a value in a script is a request, going by its text alone. */
export function isRequest(written: string): boolean {
  return REQUEST_FIELD.test(written) || RESPONSES_FIELDS.every((field) => field.test(written));
}

/** As in `return client.messages.create(` and `return fetch(url, `. */
function opensSendingCall(head: string): boolean {
  const callee = /(?<![\w.])([\w.]+)\([^()]*$/.exec(head)?.[1] ?? "";
  return (
    !/\bfunction\b/.test(head) &&
    (SENDS_REQUEST.test(callee) || /^fetch$|\.post$|^(?:generate|stream)Text$/.test(callee))
  );
}

function assignmentIn(head: string): Pick<ValueStart, "name" | "language"> {
  const [, keyword, name, space] = ASSIGNMENT.exec(head) ?? [];
  if (keyword) return { name, language: "javascript" };
  // `body={…}` is how loggers label a value.
  return space || head.endsWith(" = ") ? { name, language: name === undefined ? undefined : "python" } : {};
}

/** Undefined if the bracket at `at` opens something else, such as `[INFO]` or a block of code. */
export function bracketStart(text: string, at: number, isTextStart: boolean): ValueStart | undefined {
  const looksLikeData =
    matchAt(text[at] === "{" ? OBJECT : LIST, text, at) || (isTextStart && matchAt(AT_TEXT_START, text, at));
  const opensLines = matchAt(ALONE_ON_LINE, text, at);
  if (!looksLikeData && !opensLines && text[at - 2] !== "=") return undefined;
  const head = headOf(text, at);
  const assignment = assignmentIn(head);
  const standsAlone = head.trim() === "" || /[:\]|-] ?$/.test(head);
  const opensBlock = opensLines && (standsAlone || sharedPrefix(head, text, text.indexOf("\n", at) + 1));
  if (!looksLikeData && !assignment.name && !opensBlock) return undefined;
  const hasQuotedKey = matchAt(QUOTED_KEY, text, at);
  const start = { head, ...assignment, className: /\b(_?[A-Z][A-Z]*[a-z]\w*) $/.exec(head)?.[1] };
  if (ASIDE.test(head)) return { ...start, role: "mention" };
  const isDeclaration = DECLARATION.test(head) && (!hasQuotedKey || /^\s*return\b/.test(head));
  if (NOISY_HEADER.test(head) || (isDeclaration && !opensSendingCall(head))) return { ...start, role: "noise" };
  if (assignment.name) return { ...start, role: looksLikeData ? "data" : "code" };
  if (/[(,=] ?$/.test(head) && /\w\(/.test(head))
    return { ...start, role: "code", language: hasQuotedKey ? undefined : "javascript" };
  const isMention = !hasQuotedKey && head.trim() !== "" && !standsAlone && matchAt(ON_ONE_LINE, text, at);
  return { ...start, role: isMention ? "mention" : "data" };
}

/** For a Python call with keyword arguments: an object as it is printed, or a request as it is made. */
export function callStart(text: string, at: number, callee: string): ValueStart | undefined {
  const isClass = /(?:^|\.)_?[A-Z]\w*$/.test(callee);
  const takesRequest = matchAt(/\(\s*(?:model|messages|tools) ?=/y, text, at + callee.length);
  if (!isClass && !takesRequest && !SENDS_REQUEST.test(callee)) return undefined;
  const head = headOf(text, at);
  if (/\bdef $/.test(head)) return undefined;
  if (ASIDE.test(head)) return { head, role: "mention" };
  const { name } = assignmentIn(head);
  return { head, role: isClass && !name ? "data" : "code", name: isClass || callee === "dict" ? name : undefined };
}
