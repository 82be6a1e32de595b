import { ANTHROPIC_VERSION, KEY_HEADERS } from "@/lib/models/api-headers";
import { FAULT_HEADER } from "@/lib/models/fault-names";
import { isHeaderName } from "@/lib/models/header-problem";
import { MASK } from "@/lib/session/secrets";
import type { Connection, HeaderList } from "@/lib/session/types";
import type { Note } from "./kinds";
import {
  BASIC_NOTE,
  headerVariable,
  keyVariableFor,
  ownHeaderNames,
  queryOf,
  rootTemplate,
  type Template,
  type Variable,
} from "./variables";

/** A request as Wire shows it, with its secrets masked. */
export interface MaskedRequest {
  url: URL;
  headers: HeaderList;
  body: string;
}

/** curl writes these itself, or they are meant for a browser or the simulated model. */
const UNSENT_HEADERS = new Set([
  ...["host", "content-length", "connection", "accept-encoding", "transfer-encoding"],
  ...["anthropic-dangerous-direct-browser-access", FAULT_HEADER],
]);

/** A shell cannot hold NUL, and a terminal acts on the others when they are pasted. */
const CONTROL = /(?!\n)\p{Cc}/gu;

/** A command for any POSIX shell. `printf` is built in, so no limit on arguments applies, and it adds no newline. */
export function curlCommand(request: MaskedRequest, connection: Connection, note: Note): string {
  const options = [
    `curl --silent --show-error --no-buffer --globoff ${word(urlTemplate(request.url))}`,
    ...headerWords(request, connection, note).map((header) => `--header ${header}`),
    "--data-binary @-",
  ];
  return `${printBody(request.body)} |\n  ${options.join(" \\\n    ")}\n`;
}

function printBody(body: string): string {
  // As in `fetch`, half a surrogate pair is sent as U+FFFD.
  const text = body.toWellFormed();
  if (text.search(CONTROL) === -1) return `printf '%s' ${quoted(text)}`;
  const inOctal = (character: string): string =>
    [...new TextEncoder().encode(character)].map((byte) => `\\0${byte.toString(8).padStart(3, "0")}`).join("");
  return `printf '%b' ${quoted(text.replaceAll("\\", "\\\\").replace(CONTROL, inOctal))}`;
}

function urlTemplate(url: URL): Template {
  const encoded = (piece: string | Variable): string | Variable =>
    typeof piece === "string" ? encodeURIComponent(piece) : piece;
  const query = queryOf(url).flatMap(([name, value], position) => [
    position === 0 ? "?" : "&",
    encoded(name),
    ...(value ? ["=", encoded(value)] : []),
  ]);
  return [...rootTemplate(url), ...query];
}

function headerWords({ url, headers }: MaskedRequest, connection: Connection, note: Note): string[] {
  const [keyHeader, scheme] = KEY_HEADERS[connection.wire];
  const key = keyVariableFor(url);
  const values = new Map<string, Template>([["content-type", ["application/json"]]]);
  if (key.provider) values.set(keyHeader, [scheme, key]);
  if (connection.wire === "anthropic") values.set("anthropic-version", [ANTHROPIC_VERSION]);
  for (const [typedName, value] of headers) {
    const name = typedName.toLowerCase();
    const isKey = name === keyHeader && value === scheme + MASK;
    if (isKey && !key.provider) note(`If this endpoint needs no key, set \`${key.variable}\` to any text.`);
    if (isKey) values.set(name, [scheme, key]);
    else if (!UNSENT_HEADERS.has(name)) values.set(name, [value.includes(MASK) ? headerVariable(name) : value]);
  }
  const secretNames = [...(url.username ? ["authorization"] : []), ...ownHeaderNames(connection)];
  for (const name of secretNames) values.set(name, [headerVariable(name)]);
  if (url.username) note(BASIC_NOTE);

  return [...values].flatMap(([name, value]) => {
    if (isHeaderName(name) && !value.some((piece) => typeof piece === "string" && /\p{Cc}/u.test(piece))) {
      // To curl, `name:` removes a header and `name;` sends it empty.
      return word(value[0] === "" && value.length === 1 ? [`${name};`] : [`${name}: `, ...value]);
    }
    note(`The header \`${name}\` is left out: HTTP cannot carry its name or its value.`);
    return [];
  });
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

/** One argument. The shell stops, and names the variable, if one is not set. */
function word(template: Template): string {
  let written = "";
  let text = "";
  for (const piece of template) {
    if (typeof piece === "string") text += piece;
    else {
      written += `${text && quoted(text)}"\${${piece.variable}:?}"`;
      text = "";
    }
  }
  return written + (text && quoted(text));
}
