import { isObject } from "./value";

/** JSON text to be embedded as it is, so that big integers, `1.0` and duplicate keys survive. */
export class RawJson {
  constructor(readonly text: string) {}
}

/** `JSON.stringify` without spaces that also embeds `RawJson`. */
export function writeJson(value: unknown): string {
  if (value instanceof RawJson) return value.text;
  if (Array.isArray(value)) return `[${value.map(writeJson).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value) ?? "null";
  if (typeof value.toJSON === "function") return writeJson(value.toJSON());
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${JSON.stringify(key)}:${writeJson(member)}`);
  return `{${members.join(",")}}`;
}

export const unicodeEscape = (character: string): string =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
