import { type JsonSource, parseStrict } from "./source";

/** Whole numbers keep every digit, so that two ids that differ only in the last one stay apart. */
export function exactNumber({ text }: JsonSource): number | bigint {
  return /^-?\d{16,}$/.test(text) ? BigInt(text) : Number(text);
}

/** The same text for the same value, however it was spaced, ordered or escaped. The last of duplicate keys counts. */
export function canonicalJson(value: JsonSource): string {
  if (value.type === "array") return `[${value.items.map(canonicalJson).join(",")}]`;
  if (value.type === "number") return String(exactNumber(value));
  if (value.type === "string") return JSON.stringify(value.string);
  if (value.type !== "object") return value.text;
  const members = [...new Map(value.members)].map(([key, member]) => `${JSON.stringify(key)}:${canonicalJson(member)}`);
  return `{${members.sort().join(",")}}`;
}

/** Text that is not JSON stays as it is. */
export function canonicalText(text: string): string {
  const { source } = parseStrict(text);
  return source ? canonicalJson(source) : text;
}
