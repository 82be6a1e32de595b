import type { TextChange } from "@/lib/json/edit-entries";
import { applyChanges } from "@/lib/json/edit-tree";
import type { Span } from "@/lib/json/span";
import { isKeyLike, MASK, SECRET_SHAPE } from "@/lib/session/secrets";
import { endpointQueryValues, queryValuesIn } from "./credentials-endpoints";
import { finderOf } from "./credentials-repeats";
import { CURL_START, curlAt } from "./curl";
import { type Excerpt, wholeExcerpt } from "./excerpt";
import { headOf, withoutColours } from "./log-lines";

const HARMLESS_HEADER =
  /^(?:content-(?:type|length)|accept(?:-\w+)?|user-agent|host|origin|referer|connection|cache-control|anthropic-(?:version|beta|dangerous-direct-browser-access)|openai-beta|x-stainless-[\w-]+)$/i;
/** Whatever these hold is a key. */
const KEY_NAME =
  /api[-_]?key$|^authorization_token$|^(?:x|cf|helicone|ocp|proxy)-[\w-]*(?:key|token|secret|auth|authorization|password|credentials?|signature)$/i;
/** A tool may have a parameter of such a name, so the value has to look like a key too. */
const LIKELY_KEY_NAME =
  /^authorization$|(?:access|auth|refresh|bearer|session|api|private)[-_]?token$|(?:secret|secret[-_]?(?:access[-_]?)?key)$/i;
const COOKIE_NAME = /^(?:set-)?cookie$/i;
const SCHEME = /^\s*(?:(?:Bearer|Basic|Token|Key) +)?/i;
/** A variable, a placeholder or a type says where the key goes, and is none itself. */
const STAND_IN = /^(?:\$\{?[\w:.]+\}?|\$\(.*|%\w+%|\{.*\}|<.*>|\[.*\]|[•*.…]*|Bearer|str|string|None|null|undefined)$/;

const NAME = String.raw`(?<![\w-])(?<name>[\w-]{0,60}(?:key|token|secret|auth|authorization|password|credentials?|signature|cookie))`;
/** The quotes may be escaped, for JSON inside a string. */
const QUOTED_FIELD = new RegExp(
  String.raw`${NAME}(?:\\*["'])?\]?\s{0,20}(?<separator>=>|[:=,])\s{0,20}\[?[bf]?(?<quote>\\*["'\x60])(?<value>(?:(?!\k<quote>)(?:[^\\\n]|\\.)){1,8000})\k<quote>`,
  "dgi",
);
const HEADER_LINE = new RegExp(String.raw`${NAME}: ?(?<value>[^\s"'\x60\\{[][^\r\n"'\x60\\]*)`, "dgi");
const BARE_ASSIGNMENT = new RegExp(String.raw`${NAME}=(?<value>[\w+/=-]{1,8000})(?![\w.([])`, "dgi");
const QUOTE = String.raw`\\*["']`;
const VALUE_FIELD = String.raw`\bvalue(?:${QUOTE})?\s{0,20}[:=]\s{0,20}${QUOTE}(?<value>[^"'\\\n]{1,8000})${QUOTE}`;
const NAME_FIELD = String.raw`\b(?:name|key)(?:${QUOTE})?\s{0,20}[:=]\s{0,20}${QUOTE}${NAME}${QUOTE}`;
const NEXT_FIELD = String.raw`,\s{0,80}(?:${QUOTE})?`;
/** Ways to write a header other than as a field: HAR's and Postman's pairs in either order, and Go's maps. */
const HEADER_ENTRIES = [
  `${NAME_FIELD}${NEXT_FIELD}${VALUE_FIELD}`,
  `${VALUE_FIELD}${NEXT_FIELD}${NAME_FIELD}`,
  String.raw`${NAME}:\[(?<value>[^\]\n"'\\{[]{1,8000})\]`,
  String.raw`${NAME}":\[\]string\{"(?<value>[^"\n]{1,8000})"`,
].map((pattern) => new RegExp(pattern, "dgi"));
/** Azure's data sources name their secrets plainly, inside `authentication`. */
const AUTHENTICATION_FIELD = new RegExp(
  String.raw`\bauthentication(?:${QUOTE})?\s{0,20}[:=]\s{0,20}\{[^{}]{0,300}?\b(?:key|connection_string|password|token)(?:${QUOTE})?\s{0,20}[:=]\s{0,20}${QUOTE}(?<value>[^"'\\\n]{1,8000})`,
  "dgi",
);
/** Names of models and teams are broken into short words, and keys are not. */
const UNBROKEN_RUN = /[A-Za-z\d]{12}/;
const URL_LOGIN = /:\/\/(?<value>[^\s/@"'\\:]{0,200}:[^\s/@"'\\]{1,200}|[\w-]{16,200})@/dg;
const URL_KEY =
  /[?&](?<name>key|api[-_]?key|(?:access_|auth_)?token|sig|signature|secret|password)=(?<value>[^\s&"'\x60\\#<>)]+)/dgi;

/** Masks the keys in a paste of any syntax, even a broken one, and leaves it as readable as it was. */
export function withoutCredentials(text: string): { text: string; count: number } {
  const plain = withoutColours(wholeExcerpt(text));
  const { changes, keys } = credentialsIn(plain);
  const repeats = finderOf(keys)(plain.text).map((span) => masking(plain, span));
  return withChanges(text, [...changes, ...repeats]);
}

/** Masks a paste's keys in what is said about it, where nothing marks them as keys. */
export function maskerFor(paste: string): (said: string) => string {
  const find = finderOf(credentialsIn(withoutColours(wholeExcerpt(paste))).keys);
  return (said) =>
    withChanges(
      said,
      find(said).map((span) => ({ ...span, text: MASK })),
    ).text;
}

const masking = (excerpt: Excerpt, span: Span): TextChange => excerpt.changeOf({ ...span, text: MASK });

function withChanges(text: string, overlapping: TextChange[]): { text: string; count: number } {
  const changes: TextChange[] = [];
  for (const change of overlapping.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (change.start >= (changes.at(-1)?.end ?? 0)) changes.push(change);
  }
  return { text: applyChanges(text, changes), count: changes.length };
}

/** The changes that mask the credentials, and those of their values that cannot be ordinary text elsewhere. */
function credentialsIn(plain: Excerpt): { changes: TextChange[]; keys: string[] } {
  const { text, pasted } = plain;
  const named = [...inFields(text), ...inEntries(text), ...inUrls(text), ...ofKnownShape(text)];
  const inQueries = endpointQueryValues(text).flatMap(({ start, end }) => secretIn(text.slice(start, end), start));
  const changes = [...inCurlCommands(plain), ...[...named, ...inQueries].map((span) => masking(plain, span))];
  // A login, a cookie or a connection string holds its key among other things.
  const pieces = changes.flatMap(({ start, end }) => pasted.slice(start, end).split(/[:;\s]|=(?=[^=])/));
  const keys = [
    ...named.map(({ start, end }) => text.slice(start, end)),
    ...pieces.filter((piece) => UNBROKEN_RUN.test(piece) && /\d/.test(piece)),
  ];
  return { changes, keys: keys.filter(isKeyLike) };
}

/** The part of a value that is secret: not its scheme, and nothing if it only names a variable. */
function secretIn(value: string, start: number): Span[] {
  const scheme = SCHEME.exec(value)?.[0] ?? "";
  const bare = value.slice(scheme.length).trimEnd();
  return STAND_IN.test(bare) ? [] : [{ start: start + scheme.length, end: start + scheme.length + bare.length }];
}

function secretsMatching(
  text: string,
  pattern: RegExp,
  isSecret: (groups: Record<string, string>, at: number) => boolean,
): Span[] {
  return [...text.matchAll(pattern)].flatMap(({ groups = {}, indices, index }) =>
    isSecret(groups, index) ? secretIn(groups.value as string, indices?.groups?.value?.[0] as number) : [],
  );
}

function holdsKey(name: string, value: string): boolean {
  if (COOKIE_NAME.test(name)) return /^[\w.-]+=/.test(value);
  const bare = value.replace(SCHEME, "").trim();
  if (/\s/.test(bare)) return /authorization$/i.test(name) && /^(?:AWS4|Digest )/.test(bare);
  return KEY_NAME.test(name) || (LIKELY_KEY_NAME.test(name) && (bare !== value.trim() || isKeyLike(bare)));
}

/** In a list of names, such as `required`, the next name is no value. Nor is the next field's name in a HAR entry. */
function isPair(name: string, next: string): boolean {
  if (/^(?:value|type|description)$/.test(next)) return false;
  return name.includes("-") || /[\d =]/.test(next.replace(/^[a-z_]+\d?$/, ""));
}

function inFields(text: string): Span[] {
  const quoted = secretsMatching(
    text,
    QUOTED_FIELD,
    ({ name = "", value = "", separator }) => holdsKey(name, value) && (separator !== "," || isPair(name, value)),
  );
  // Inside a string, `api_key: …` is more likely part of a sentence, and in code it is followed by a variable.
  const lines = secretsMatching(text, HEADER_LINE, ({ name = "", value = "" }, at) => {
    const isHeader = /-|^authorization$|^cookie$/i.test(name) && !/["']/.test(headOf(text, at));
    const isCode = /^[\w$]+(?:\.[A-Za-z_$]+)*[.,([]|^[A-Z_]+$/.test(value) && !isHeader;
    return holdsKey(name, value) && !isCode && (isHeader || COOKIE_NAME.test(name) || isKeyLike(value));
  });
  const assigned = secretsMatching(
    text,
    BARE_ASSIGNMENT,
    ({ name = "", value = "" }) => holdsKey(name, value) && /\d/.test(value) && isKeyLike(value),
  );
  return [...quoted, ...lines, ...assigned];
}

function inEntries(text: string): Span[] {
  const headers = HEADER_ENTRIES.flatMap((pattern) =>
    secretsMatching(text, pattern, ({ name = "", value = "" }) => holdsKey(name, value)),
  );
  return [...headers, ...secretsMatching(text, AUTHENTICATION_FIELD, () => true)];
}

function inUrls(text: string): Span[] {
  // `key` and `token` also name other things, in the links that a conversation holds.
  const isSecret = ({ name = "", value = "" }: Record<string, string>, at: number): boolean =>
    !/^(?:key|token|sig)$/i.test(name) || isKeyLike(value) || /\/v1\w*\/\S*$/.test(headOf(text, at));
  return [...secretsMatching(text, URL_LOGIN, () => true), ...secretsMatching(text, URL_KEY, isSecret)];
}

function ofKnownShape(text: string): Span[] {
  const withoutEscapes = text.replace(/\\[nrt]/g, "  ");
  return [...withoutEscapes.matchAll(SECRET_SHAPE)].map(({ 0: key, index }) => ({
    start: index,
    end: index + key.length,
  }));
}

function inCurlCommands(excerpt: Excerpt): TextChange[] {
  const changes: TextChange[] = [];
  const mask = (word: Excerpt, from: number, to?: number): void => {
    for (const span of secretIn(word.text.slice(from, to), from)) changes.push(masking(word, span));
  };
  let end = 0;
  for (const { index } of excerpt.text.matchAll(new RegExp(CURL_START, "gm"))) {
    // A command inside a string is part of a conversation.
    if (index < end || /["']/.test(headOf(excerpt.text, index))) continue;
    const curl = curlAt(excerpt, index);
    const { url } = curl;
    if (url) for (const value of queryValuesIn(url.text)) mask(url, value.start, value.end);
    for (const login of curl.logins) if (!/^[\w$]*:?\$\{?\w+\}?$/.test(login.text)) mask(login, 0);
    for (const header of curl.headers) {
      const colon = header.text.indexOf(":");
      if (colon !== -1 && !HARMLESS_HEADER.test(header.text.slice(0, colon).trim())) mask(header, colon + 1);
    }
    end = curl.end;
  }
  return changes;
}
