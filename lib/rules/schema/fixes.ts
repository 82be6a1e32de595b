import type { JsonEdit } from "@/lib/json/edit-types";
import type { JsonPath } from "@/lib/json/source";
import type { Subschema } from "@/lib/schema/subschemas";
import { asCode } from "@/lib/schema/wording";
import { remove, setTo } from "../edits";
import type { Fix } from "../finding";

export const removal = (path: JsonPath): Fix => ({
  title: `Remove ${asCode(String(path.at(-1)))}`,
  edits: [remove(path)],
});

export const renaming = (path: JsonPath, key: string): Fix => ({
  title: `Rename ${asCode(String(path.at(-1)))} to ${asCode(key)}`,
  edits: [{ op: "rename", path, key }],
});

export const replacement = (path: JsonPath, json: string): Fix => ({
  title: json.length > 40 ? `Rewrite ${asCode(String(path.at(-1)))}` : `Change it to ${asCode(json)}`,
  edits: [{ op: "set", path, json }],
});

/** Adds names to an object's `required`. */
export function requiring(object: Subschema, names: string[]): JsonEdit[] {
  const required = object.keywords.get("required");
  if (names.length === 0) return [];
  if (required?.type !== "array") return [setTo(object.pathTo("required"), names)];
  const path = object.pathTo("required", required.items.length);
  return names.map((name) => ({ op: "insert", path, json: JSON.stringify(name) }));
}

/** A schema in Gemini's dialect stays in upper case. */
export function spelledFor(schema: Subschema, type: string): string {
  if (schema.holder) return spelledFor(schema.holder.parent, type);
  return schema.keywords.get("type")?.string === "OBJECT" ? type.toUpperCase() : type;
}

/** `oneOf` as `anyOf`, where a provider has only the latter. */
export function asAnyOf(schema: Subschema): Fix | undefined {
  return schema.has("anyOf") ? undefined : renaming(schema.pathTo("oneOf"), "anyOf");
}
