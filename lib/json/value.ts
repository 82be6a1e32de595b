export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

// Providers send anything in any field, so readers narrow with these instead of trusting a type.
export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
export const asNumber = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined);

/** The value of strict JSON text, or undefined. Numbers may be rounded: use it to look, never to write back. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** An object without a prototype, on which a key such as `__proto__` is ordinary data. */
export function dictionary<T = unknown>(): Record<string, T> {
  return Object.create(null);
}
