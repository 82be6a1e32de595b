import { describeValue } from "@/lib/schema/describe";
import type { Subschema } from "@/lib/schema/subschemas";
import { remove } from "../../edits";
import type { Fix } from "../../finding";
import { queryOf, TEXT, toolWith } from "../examples";
import { removal, replacement, requiring, spelledFor } from "../fixes";
import type { SchemaRule, SchemaSubject } from "../subject";
import { titleOf } from "../wording";
import { asSchema, meantType } from "./type-names";

/** A closing brace in the wrong place leaves the object's `required` among its properties. */
export const isStrayRequired = ({ propertyName, source }: Subschema): boolean =>
  propertyName === "required" && source.type === "array";

export const notASchema: SchemaRule<SchemaSubject> = {
  id: "schema/not-a-schema",
  severity: "error",
  explanation:
    'Each property, item and branch is described by a schema of its own, such as `{"type": "string"}`. A bare type name is not one. A list under `properties` is usually a `required` that slipped inside a brace.',
  examples: {
    passing: [queryOf(true)],
    failing: [
      queryOf("string"),
      queryOf({ type: "array", items: "str" }),
      toolWith({ parameters: { type: "object", properties: { query: TEXT, required: ["query"] } } }),
    ],
  },
  find: ({ schemas }) =>
    schemas
      .filter(({ isSchema }) => !isSchema)
      .map((schema) => {
        const fix = fixFor(schema);
        const advice = fix?.title ?? 'Write an object such as `{"type": "string"}`';
        const message = isStrayRequired(schema)
          ? "`required` is inside `properties`, where it is read as a property. Move it up a level."
          : `${titleOf(schema)} must be a schema, and is ${describeValue(schema.source)}. ${advice}.`;
        return { message, path: schema.path, effect: "rejected", fix };
      }),
};

function fixFor(schema: Subschema): Fix | undefined {
  const { source, path, holder } = schema;
  if (holder && isStrayRequired(schema)) {
    const listed = new Set(holder.parent.requiredNames);
    const names = source.items.flatMap(({ string }) => string ?? []).filter((name) => !listed.has(name));
    return { title: "Move `required` out of `properties`", edits: [remove(path), ...requiring(holder.parent, names)] };
  }
  if (holder?.step === undefined && source.type === "null") return removal(path);
  const flag = /^(true|false)$/i.exec(source.string ?? "")?.[0];
  if (flag) return replacement(path, flag.toLowerCase());
  // `"type": "object"` here is the holder's own keyword, in the wrong place.
  const meant =
    schema.propertyName === "type" && source.string === "object" ? undefined : meantType(source.string ?? "");
  return meant && replacement(path, JSON.stringify(asSchema(meant, (type) => spelledFor(schema, type))));
}
