import { Pasted } from "../pasted";

export type Attributes = Map<string, Pasted>;

/** An entry of a list that was flattened into keys such as `gen_ai.prompt.2.role`. */
export interface Entry {
  /** Its first attribute. */
  origin: Pasted;
  fields: Attributes;
}

const isGenAiKey = (key: string | undefined): boolean => key?.startsWith("gen_ai.") ?? false;

/** A span, an event or a log record, or the attributes of one alone. */
export function isGenAiRecord(value: Pasted): boolean {
  return [...attributesOf(value).keys()].some(isGenAiKey) || isGenAiKey(eventNameOf(value));
}

export const eventNameOf = (record: Pasted): string | undefined =>
  attributesOf(record).get("event.name")?.text ?? record.string("eventName", "event_name", "name");

/** SDKs print attributes as an object. OTLP has a list of keys and typed values. */
export function attributesOf(record: Pasted): Attributes {
  const holder = record.field("attributes") ?? record;
  if (holder.type !== "array") return holder.members;
  return new Map(
    holder.items.flatMap((pair): [string, Pasted][] => {
      const value = pair.field("value");
      return value ? [[pair.string("key") ?? "", plainValue(value)]] : [];
    }),
  );
}

/** An OTLP value without its tags. Any other is left as it is. */
export function plainValue(tagged: Pasted): Pasted {
  if (!tagged.field("arrayValue", "kvlistValue", "intValue"))
    return tagged.field("stringValue", "boolValue", "doubleValue") ?? tagged;
  return Pasted.standIn(plainJson(tagged), () => tagged.place) ?? tagged;
}

function plainJson(tagged: Pasted | undefined): string {
  const list = tagged?.field("arrayValue");
  if (list) return `[${list.list("values").map(plainJson).join(",")}]`;
  const pairs = tagged?.field("kvlistValue")?.list("values");
  const member = (pair: Pasted): string =>
    `${JSON.stringify(pair.string("key") ?? "")}:${plainJson(pair.field("value"))}`;
  if (pairs) return `{${pairs.map(member).join(",")}}`;
  // OTLP writes 64-bit integers as strings.
  return (
    tagged?.field("intValue")?.text ??
    tagged?.field("stringValue", "boolValue", "doubleValue", "bytesValue")?.source.text ??
    "null"
  );
}

/** The entries under `prefix.N.`, in the order of their numbers. */
export function entriesOf(attributes: Attributes, prefix: string): Entry[] {
  const entries = new Map<number, Entry>();
  for (const [key, value] of attributes) {
    const [, number, field] = (key.startsWith(prefix) && /^\.(\d+)\.(.+)$/.exec(key.slice(prefix.length))) || [];
    if (field === undefined) continue;
    const entry = entries.get(Number(number)) ?? { origin: value, fields: new Map() };
    entry.fields.set(field, value);
    entries.set(Number(number), entry);
  }
  return [...entries].sort(([a], [b]) => a - b).map(([, entry]) => entry);
}
