import type { JsonEdit } from "@/lib/json/edit-types";
import { OVERRULE_TYPE, type Subschema } from "@/lib/schema/subschemas";
import { remove, setTo } from "../edits";

const NULL_SCHEMA = '{"type":"null"}';

const listsNull = (schema: Subschema): boolean =>
  schema.keywords.get("enum")?.items.some(({ type }) => type === "null") ?? true;

/** Whether JSON Schema's own keywords let null through, as far as shows without following a reference. */
export function takesNull(schema: Subschema): boolean {
  if (!listsNull(schema)) return false;
  if (schema.types.length > 0) return schema.types.includes("null");
  const branches = [...schema.under("anyOf"), ...schema.under("oneOf")];
  return branches.some((branch) => branch.types.includes("null")) || !schema.has(...OVERRULE_TYPE);
}

/** Lets null through in JSON Schema's own words, in place of `nullable` if that is there. */
export function allowingNull(schema: Subschema): JsonEdit[] {
  if (takesNull(schema)) return [];
  const { keywords, types } = schema;
  const append = (keyword: string, json: string): JsonEdit[] => {
    const { length } = keywords.get(keyword)?.items ?? [];
    return length > 0 ? [{ op: "insert", path: schema.pathTo(keyword, length), json }] : [];
  };
  const overruling = OVERRULE_TYPE.filter((keyword) => schema.has(keyword));
  const isUnionAlone = overruling.join() === "anyOf" && !schema.has("type", "enum");
  if (overruling.length > 0 && !isUnionAlone) return [inUnionWithNull(schema)];
  return [
    ...(schema.has("nullable") ? [remove(schema.pathTo("nullable"))] : []),
    ...(types.length > 0 && !types.includes("null") ? [setTo(schema.pathTo("type"), [...types, "null"])] : []),
    ...(listsNull(schema) ? [] : append("enum", "null")),
    ...append("anyOf", NULL_SCHEMA),
  ];
}

function inUnionWithNull({ path, source }: Subschema): JsonEdit {
  const kept = source.members.filter(([keyword]) => keyword !== "nullable");
  const members = kept.map(([keyword, value]) => `${JSON.stringify(keyword)}:${value.compact}`);
  return { op: "set", path, json: `{"anyOf":[{${members.join(",")}},${NULL_SCHEMA}]}` };
}
