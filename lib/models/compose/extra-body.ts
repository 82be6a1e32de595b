import type { JsonSource } from "@/lib/json/source";
import { dictionary, isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";

/** Merges as JSON Merge Patch does: objects combine, `null` removes a field, and anything else replaces it. */
export function withExtraFields(body: JsonObject, extra: JsonSource): JsonObject {
  const merged = Object.assign(dictionary(), body);
  for (const [field, value] of extra.members) {
    const existing = merged[field];
    if (value.type === "null") merged[field] = undefined;
    else if (value.type === "object" && isObject(existing) && !(existing instanceof RawJson)) {
      merged[field] = withExtraFields(existing, value);
    } else merged[field] = new RawJson(value.compact);
  }
  return merged;
}
