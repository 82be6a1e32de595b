import { readBaseUrl } from "@/lib/models/base-url";
import { isHeaderName } from "@/lib/models/header-problem";
import { KEY_PLACEHOLDER } from "@/lib/models/relay-protocol";
import type { Endpoint, HeaderList } from "@/lib/session/types";
import type { Note } from "../kinds";
import type { CodeWriter } from "../syntax/code-writer";
import {
  BASIC_NOTE,
  headerVariable,
  type KeyVariable,
  keyVariableFor,
  ownHeaderNames,
  queryOf,
  rootTemplate,
  standInFor,
  type Template,
} from "../variables";

/** Where a program sends its requests, and which variables hold the secrets. */
export interface Target {
  root: Template;
  query: ReturnType<typeof queryOf>;
  key: KeyVariable;
  /** It is the API of the SDK's own makers. */
  isHome: boolean;
  headers: [name: string, value: Template][];
}

/** Each SDK writes these itself. */
const SDK_HEADERS = new Set(["content-type", "anthropic-version"]);

export function targetOf(endpoint: Endpoint, composedHeaders: HeaderList, note: Note): Target {
  // A session holds it masked, unless someone has written the file by other means.
  const url = new URL(readBaseUrl(endpoint.baseUrl)?.masked ?? endpoint.baseUrl);
  if (url.username) note(BASIC_NOTE);
  const secretNames = [...(url.username ? ["authorization"] : []), ...ownHeaderNames(endpoint)];
  const headers = new Map<string, Template>();
  for (const [name, value] of composedHeaders) {
    if (!SDK_HEADERS.has(name) && !value.includes(KEY_PLACEHOLDER)) headers.set(name, [value]);
  }
  for (const name of secretNames) {
    // Python's SDKs would send a header twice if its case differed from theirs.
    const spelled = name === "authorization" ? "Authorization" : name;
    if (isHeaderName(name)) headers.set(spelled, [headerVariable(name)]);
    else note(`The header \`${name}\` is left out: that is not a legal name.`);
  }
  const key = keyVariableFor(url);
  if (!key.provider) note(`If this endpoint needs a key, set \`${key.variable}\`. No provider's key is sent to it.`);
  return {
    root: rootTemplate(url).map((piece, position, { length }) =>
      typeof piece === "string" && position === length - 1 ? piece.replace(/\/$/, "") : piece,
    ),
    query: queryOf(url),
    key,
    isHome: key.provider?.id === standInFor(endpoint.wire).provider,
    headers: [...headers],
  };
}

/** Never empty for another's endpoint, because an SDK that is given no key sends the one in its own variable. */
export function keyCode(code: CodeWriter, { key }: Target): string {
  return code.variable(key, key.provider ? undefined : "none");
}

/** The values of `more` are code, and give way to the user's. */
export function headersCode(code: CodeWriter, headers: Target["headers"], more: HeaderList = []): string | undefined {
  const entries = [...new Map([...more, ...headers.map(([name, value]) => [name, code.template(value)] as const)])].map(
    ([name, value]) => code.entry(name, value),
  );
  return entries.length > 0 ? code.object(entries, code.step) : undefined;
}

export function queryCode(code: CodeWriter, { query }: Target): string | undefined {
  const entries = [...new Map(query)].map(([name, value]) => {
    const key = typeof name === "string" ? code.key(name) : code.computedKey(code.variable(name));
    return `${key}: ${code.template([value])}`;
  });
  return entries.length > 0 ? code.object(entries, code.step) : undefined;
}

/** The Anthropic SDKs add `/v1` themselves. */
export function rootWithoutVersion({ root }: Target, note: Note): Template {
  const last = root.at(-1);
  if (typeof last === "string" && last.endsWith("/v1")) return root.with(-1, last.slice(0, -"/v1".length));
  note("Anthropic's SDK adds `/v1` to the base URL, which this endpoint's does not end with.");
  return root;
}
