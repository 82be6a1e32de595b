import { type JsonSource, parseStrict } from "@/lib/json/source";
import { dictionary, isObject, type JsonObject } from "@/lib/json/value";
import { RawJson } from "@/lib/json/write";

/** Merges as JSON Merge Patch does: objects combine, `null` removes a field, and anything else replaces it. */
export function withExtraFields(body: JsonObject, extra: JsonSource): JsonObject {
  const merged = Object.assign(dictionary(), body);
  for (const [field, value] of extra.members) {
    const existing = value.type === "object" ? openedUp(merged[field]) : undefined;
    if (value.type === "null") merged[field] = undefined;
    else if (existing) merged[field] = withExtraFields(existing, value);
    else merged[field] = new RawJson(value.compact);
  }
  return merged;
}

/** An object's members, also when it is kept as text. */
function openedUp(value: unknown): JsonObject | undefined {
  if (!(value instanceof RawJson)) return isObject(value) ? value : undefined;
  const { source } = parseStrict(value.text);
  return source?.type === "object" ? source.rawMembers : undefined;
}
