import { parseStrict } from "@/lib/json/source";
import { asString, tryParse } from "@/lib/json/value";
import { valueSpans } from "../values";
import type { BracketReader } from "./brackets";
import type { WrittenCall } from "./call-parser";
import type { Cursor, Read } from "./cursor";
import { pythonAsJson } from "./python";

const NAME_KEYS = ["name", "tool", "tool_name", "function", "function_name"];
const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "params", "tool_input"];
const CALL_KEYS = new Set([...NAME_KEYS, ...ARGUMENT_KEYS, "type", "id"]);
const SCHEMA_KEYS = new Set(["type", "properties", "required", "additionalProperties", "$schema", "$defs"]);
const WRAPPER_KEYS = ["function", "function_call", "tool_call"];

interface JsonStyle {
  brackets: BracketReader;
  /** A delimiter says that a call follows. Without one, only the exact shape of a call counts. */
  isAnnounced: boolean;
}

/** The text of each value, also in an object that is broken or cut. */
function membersOf(object: string): Map<string, string> {
  return new Map([...valueSpans(object)].map(([key, { start, end }]) => [key, object.slice(start, end)]));
}

function callIn(object: string, isAnnounced: boolean): WrittenCall | undefined {
  const outer = membersOf(/^\{\s*'/.test(object) ? pythonAsJson(object) : object);
  const wrapped = WRAPPER_KEYS.map((key) => outer.get(key)).find((value) => value?.startsWith("{"));
  const members = wrapped ? membersOf(wrapped) : outer;
  const quotedName = NAME_KEYS.map((key) => members.get(key)).find((value) => value?.startsWith('"'));
  const name = quotedName && asString(tryParse(quotedName));
  if (!name) return undefined;
  const given = ARGUMENT_KEYS.map((key) => members.get(key)).find((value) => value !== undefined);
  const argumentsText = given?.startsWith('"') ? (asString(tryParse(given)) ?? given) : (given ?? "{}");
  if (isAnnounced) return { name, argumentsText };
  const hasCallShape = given !== undefined && [...members.keys()].every((key) => CALL_KEYS.has(key));
  const isDefinition = members.has("parameters") && isSchema(argumentsText);
  return hasCallShape && argumentsText.startsWith("{") && !isDefinition ? { name, argumentsText } : undefined;
}

/** A tool's definition has a name and `parameters` too, and its JSON may be broken. */
function isSchema(text: string): boolean {
  const members = membersOf(text);
  const properties = members.get("properties");
  if (properties !== undefined && /^"(?:object|dict)"/i.test(members.get("type") ?? "")) return true;
  const describesValues = members.get("required")?.startsWith("[") || /^\{\s*"[^"]*"\s*:\s*\{/.test(properties ?? "");
  return describesValues && [...members.keys()].every((key) => SCHEMA_KEYS.has(key));
}

/** One object, or a list of them. */
export function* readJsonCalls(cursor: Cursor, style: JsonStyle): Read<WrittenCall[]> {
  if (yield* cursor.skip("[")) return yield* readRestOfList(cursor, style);
  if ((yield* cursor.peek()) !== "{") return [];
  const object = yield* style.brackets.read(cursor);
  const listed = parseStrict(membersOf(object).get("tool_calls") ?? "[]").source?.items ?? [];
  const objects = listed.length > 0 ? listed.map(({ text }) => text) : [object];
  return objects.flatMap((text) => callIn(text, style.isAnnounced) ?? []);
}

export function* readRestOfList(cursor: Cursor, style: JsonStyle): Read<WrittenCall[]> {
  const calls: WrittenCall[] = [];
  while ((yield* cursor.peek()) === "{") {
    const call = callIn(yield* style.brackets.read(cursor), style.isAnnounced);
    if (call) calls.push(call);
    yield* cursor.skip(",");
  }
  yield* cursor.skip("]");
  return calls;
}
