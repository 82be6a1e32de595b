import { type JsonSource, parseStrict } from "@/lib/json/source";
import { asObject, tryParse } from "@/lib/json/value";
import { allows } from "@/lib/schema/allows";
import { type Cursor, Markers, type Read } from "./cursor";
import { pythonAsJson } from "./python";

const KEY = /[^<>\n]*/y;

/** The tags around each key and value, and those that end the call. */
interface ParameterTags {
  key: string;
  afterKey: string[];
  afterValue: string;
  closers: string[];
  valueEnds: Markers;
}

export const QWEN_TAGS: ParameterTags = {
  key: "<parameter=",
  afterKey: [">"],
  afterValue: "</parameter>",
  closers: ["</function>", "</tool_call>"],
  valueEnds: new Markers("</parameter>", "<parameter=", "</function>"),
};

export const GLM_TAGS: ParameterTags = {
  key: "<arg_key>",
  afterKey: ["</arg_key>", "<arg_value>"],
  afterValue: "</arg_value>",
  closers: ["</tool_call>"],
  valueEnds: new Markers("</arg_value>", "<arg_key>", "</tool_call>"),
};

/** Any number of keys with their values, as a JSON object. If the text is cut, so is the object. */
export function* readXmlParameters(cursor: Cursor, tags: ParameterTags, schema: unknown): Read<string> {
  const members: string[] = [];
  while (yield* cursor.skip(tags.key)) {
    const key = (yield* cursor.takeRun(KEY)).trim();
    for (const tag of tags.afterKey) yield* cursor.skip(tag);
    const { text, marker } = yield* cursor.takeUntil(tags.valueEnds);
    const json = typed(text.replace(/^\r?\n|\r?\n$/g, ""), key, schema);
    if (marker === undefined) return `{${[...members, `${JSON.stringify(key)}:${json.replace(/"$/, "")}`].join(",")}`;
    members.push(`${JSON.stringify(key)}:${json}`);
    yield* cursor.skip(tags.afterValue);
  }
  const isClosed = yield* cursor.skip(...tags.closers);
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
