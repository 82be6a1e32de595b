import { Environment } from "@huggingface/jinja";
import type { JsonSource } from "@/lib/json/source";
import type { Source } from "../origins";

/** A value of the library's interpreter, with what we note on it. A template cannot read the notes. */
export interface Value<Content = unknown> {
  type: string;
  value: Content;
  builtins: ReadonlyMap<string, Value>;
  __bool__(): Value<boolean>;
  /** Unset, the template made it. */
  source?: Source;
  /** The texts that this one was joined from. */
  parts?: Text[];
  /** An integer as it was written, since `value` rounds those of 64 bits. */
  digits?: string;
}

export type Text = Value<string>;
export type List = Value<Value[]>;
export type Dict = Value<Map<string, Value>>;

/** The library does not export its classes of values, so each is taken from a sample. */
function maker<Content>(sample: unknown): (content: Content, source?: Source) => Value<Content> {
  const Class = new Environment().set("sample", sample).constructor as new (content: Content) => Value<Content>;
  return (content, source) => {
    const made = new Class(content);
    made.source = source;
    return made;
  };
}

export const text = maker<string>("");
export const integer = maker<number>(0);
const float = maker<number>(0.5);
export const boolean = maker<boolean>(true);
export const list = maker<Value[]>([]);
export const dict = maker<Map<string, Value>>({});
export const callable = maker<(args: Value[]) => Value>(() => undefined);
const nothing = maker<null>(null);
const missing = maker<undefined>(undefined);
export const none = (source?: Source): Value => nothing(null, source);
export const undefinedValue = (): Value => missing(undefined);

export const isText = (value: Value): value is Text => value.type === "StringValue";
export const isList = (value: Value): value is List => value.type === "ArrayValue" || value.type === "TupleValue";
export const isDict = (value: Value): value is Dict => value.type === "ObjectValue";
export const isNumber = (value: Value): value is Value<number> => typeof value.value === "number";
export const isNone = (value: Value): boolean => value.type === "NullValue";
export const isUndefined = (value: Value): boolean => value.type === "UndefinedValue";
export const isTrue = (value: Value | undefined): boolean => value?.__bool__().value ?? false;

const TYPE_NAMES: Record<string, string> = {
  StringValue: "a string",
  IntegerValue: "an integer",
  FloatValue: "a float",
  BooleanValue: "a boolean",
  ArrayValue: "a list",
  TupleValue: "a tuple",
  ObjectValue: "a mapping",
  NamespaceValue: "a namespace",
  FunctionValue: "a function",
  NullValue: "None",
};

export const typeName = (value: Value): string => TYPE_NAMES[value.type] ?? "an undefined value";

/** Leaves out the fields that have no value. */
export function record(fields: Record<string, Value | undefined>, source?: Source): Dict {
  const given = Object.entries(fields).filter((field): field is [string, Value] => field[1] !== undefined);
  return dict(new Map(given), source);
}

/** As Python's `json.loads` reads it: keys keep their order, `1.0` stays a float, and integers have any size. */
export function fromJson(json: JsonSource, source: Source | undefined): Value {
  switch (json.type) {
    case "object":
      return dict(new Map(json.members.map(([key, member]) => [key, fromJson(member, source)])), source);
    case "array": {
      const items = json.items.map((item) => fromJson(item, source));
      return list(items, source);
    }
    case "string":
      return text(json.node.value, source);
    case "boolean":
      return boolean(json.node.value, source);
    case "number":
      if (/[.e]/i.test(json.text)) return float(Number(json.text), source);
      return Object.assign(integer(Number(json.text), source), { digits: json.text === "-0" ? "0" : json.text });
    default:
      return none(source);
  }
}

/** What a Python `for` goes through. */
export function itemsIn(value: Value): Value[] {
  if (isList(value)) return value.value;
  if (isDict(value)) return Array.from(value.value.keys(), (key) => text(key, value.source));
  if (isText(value)) return Array.from(value.value, (character) => text(character, value.source));
  if (isUndefined(value)) return [];
  throw new Error(`it loops over ${typeName(value)}`);
}

export function pairsIn(value: Value): List {
  if (isUndefined(value)) return list([]);
  if (!isDict(value)) throw new Error(`it asks for the items of ${typeName(value)}, which is not a mapping`);
  return list(Array.from(value.value, ([key, member]) => list([text(key, value.source), member])));
}

export function areEqual(a: Value, b: Value): boolean {
  if (isList(a) && isList(b)) {
    return a.value.length === b.value.length && a.value.every((item, at) => areEqual(item, b.value[at] as Value));
  }
  if (isDict(a) && isDict(b)) {
    const isShared = ([key, member]: [string, Value]): boolean =>
      areEqual(member, b.value.get(key) ?? undefinedValue());
    return a.value.size === b.value.size && [...a.value].every(isShared);
  }
  const plain = ({ value }: Value): unknown => (typeof value === "boolean" ? Number(value) : value);
  return plain(a) === plain(b);
}

export function contains(whole: Value, part: Value): boolean {
  if (isDict(whole)) return isText(part) && whole.value.has(part.value);
  if (!isText(whole)) return itemsIn(whole).some((item) => areEqual(item, part));
  if (!isText(part)) throw new Error(`it looks for ${typeName(part)} in a string`);
  return whole.value.includes(part.value);
}
