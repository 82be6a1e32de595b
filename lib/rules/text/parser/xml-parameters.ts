import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asObject, tryParse } from "@/lib/json/value";
import { allows } from "@/lib/schema/allows";
import { type Cursor, Markers, type Read } from "./cursor";
import { pythonAsJson } from "./python";

const KEY = /[^<>\n]*/y;
const VALUE_ENDS = new Markers("</parameter>", "<parameter=", "</function>");

/** `<parameter=key>value</parameter>`, any number of times, as a JSON object. If the text is cut, so is the object. */
export function* readXmlParameters(cursor: Cursor, schema: unknown): Read<string> {
  const members: string[] = [];
  while (yield* cursor.skip("<parameter=")) {
    const key = (yield* cursor.takeRun(KEY)).trim();
    yield* cursor.skip(">");
    const { text, marker } = yield* cursor.takeUntil(VALUE_ENDS);
    const json = typed(text.replace(/^\r?\n|\r?\n$/g, ""), key, schema);
    if (marker === undefined) return `{${[...members, `${JSON.stringify(key)}:${json.replace(/"$/, "")}`].join(",")}`;
    members.push(`${JSON.stringify(key)}:${json}`);
    yield* cursor.skip("</parameter>");
  }
  const isClosed = yield* cursor.skip("</function>", "</tool_call>");
  return `{${members.join(",")}${isClosed ? "}" : ""}`;
}

/** The syntax has no types. A value is what it looks like, unless the schema wants a string and not that. */
function typed(text: string, key: string, schema: unknown): string {
  const asString = JSON.stringify(text);
  const literal = [text, pythonAsJson(text)].find((candidate) => tryParse(candidate) !== undefined);
  const value = literal === undefined ? undefined : parseStrict(literal).source;
  if (!value || value.type === "string") return asString;
  const property = asObject(asObject(schema).properties)[key];
  const isAllowed = (candidate: JsonSource | undefined): boolean => !!candidate && allows(property, schema, candidate);
  return isAllowed(value) || !isAllowed(parseStrict(asString).source) ? value.text : asString;
}
