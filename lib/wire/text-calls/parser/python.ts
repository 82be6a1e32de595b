import { tryParse } from "@/lib/json/value";
import { BracketReader } from "./brackets";
import type { WrittenCall } from "./call-parser";
import type { Cursor, Read } from "./cursor";

const TOKEN = /"(?:[^"\\]+|\\.)*"?|'(?:[^'\\]+|\\.)*'?|\w+\s*=?|,\s*[)\]}]?|[()]/gs;
const RESPELLED = new Map(Object.entries({ True: "true", False: "false", None: "null", "(": "[", ")": "]" }));
const IN_STRING = /\\(?:u[\da-f]{4}|x[\da-f]{2}|.)|["\p{Cc}]/gisu;
const NAME = /[\w.-]*/y;
const ARGUMENTS = new BracketReader(['"', "'"], ["<|", "```"]);

/** Python's literals and `key=` as JSON, token by token, so that what is broken or cut stays so. */
export function pythonAsJson(source: string): string {
  return source.replace(TOKEN, (token) => {
    if (/^["']/.test(token)) return stringAsJson(token);
    if (token.endsWith("=")) return `"${token.slice(0, -1).trim()}": `;
    const isTrailingComma = token.startsWith(",") && /[)\]}]/.test(token.slice(-1));
    const word = isTrailingComma ? token.slice(-1) : token.trim();
    return RESPELLED.get(word) ?? (isTrailingComma ? word : token);
  });
}

function stringAsJson(token: string): string {
  const isClosed = token.length > 1 && token.endsWith(token.charAt(0));
  const content = token.slice(1, isClosed ? -1 : undefined).replace(IN_STRING, (found) => {
    if (found === "\\'") return "'";
    if (/^\\x../.test(found)) return `\\u00${found.slice(2)}`;
    const isJsonEscape = found.length > 1 && tryParse(`"${found}"`) !== undefined;
    return isJsonEscape ? found : JSON.stringify(found).slice(1, -1);
  });
  return isClosed ? `"${content}"` : `"${content}`;
}

/** `name(key=value, …)`. With positional arguments it is code, not a call of a tool. */
export function* readPythonCall(cursor: Cursor): Read<WrittenCall | undefined> {
  yield* cursor.peek();
  const name = yield* cursor.takeRun(NAME);
  if (!name || !(yield* cursor.isAt("("))) return undefined;
  const source = yield* ARGUMENTS.read(cursor);
  if (!/^\(\s*(?:\w+\s*=|\)$)/.test(source)) return undefined;
  const members = pythonAsJson(source).slice(1);
  const argumentsText = source.endsWith(")") && members.endsWith("]") ? `{${members.slice(0, -1)}}` : `{${members}`;
  // Llama's built-in tools are called as `brave_search.call(…)`.
  return { name: name.replace(/\.call$/, ""), argumentsText };
}

/** The rest of a list of calls, after its opening bracket. */
export function* readPythonCalls(cursor: Cursor): Read<WrittenCall[]> {
  const calls: WrittenCall[] = [];
  do {
    const call = yield* readPythonCall(cursor);
    if (!call) break;
    calls.push(call);
  } while (yield* cursor.skip(","));
  if (calls.length === 0) return calls;
  const isList = (yield* cursor.skip("]")) || (yield* cursor.peek()) === "";
  return isList ? calls : [];
}
