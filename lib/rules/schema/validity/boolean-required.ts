import type { Subschema } from "@/lib/schema/subschemas";
import { remove } from "../../edits";
import type { Fix } from "../../finding";
import { queryOf, TEXT, toolWith } from "../examples";
import { removal, requiring } from "../fixes";
import type { SchemaRule, SchemaSubject } from "../subject";
import { labelOf, titleOf } from "../wording";

export const hasBooleanRequired = (schema: Subschema): boolean => schema.keywords.get("required")?.type === "boolean";

export const booleanRequired: SchemaRule<SchemaSubject> = {
  id: "schema/boolean-required",
  severity: "error",
  explanation:
    "`required` is a list of names on the object that holds the properties. `required: true` on a property is the spelling of draft 3 and of OpenAPI's parameters, and no later draft allows it.",
  examples: {
    passing: [toolWith({ parameters: { type: "object", properties: { required: { type: "boolean" } } } })],
    failing: [
      toolWith({ parameters: { type: "object", properties: { query: { ...TEXT, required: true } } } }),
      queryOf({ ...TEXT, required: false }),
    ],
  },
  find({ schemas }) {
    const listedNames = new Map(schemas.map((schema) => [schema, new Set(schema.requiredNames)]));
    return schemas.filter(hasBooleanRequired).map((schema) => {
      const written = schema.keywords.get("required")?.text;
      const fix = fixFor(schema, schema.holder && listedNames.get(schema.holder.parent));
      const message = `${titleOf(schema)} has \`"required": ${written}\`, but \`required\` must be a list of names on the object that holds it. ${fix.title}.`;
      return { message, path: schema.pathTo("required"), effect: "rejected", fix };
    });
  },
};

function fixFor(schema: Subschema, listed: Set<string> | undefined): Fix {
  const { holder, propertyName: name } = schema;
  const path = schema.pathTo("required");
  const isRequired = schema.keywords.get("required")?.text === "true";
  if (!holder || name === undefined || !isRequired || listed?.has(name)) return removal(path);
  const title = `List ${labelOf(schema)} in the object's \`required\``;
  return { title, edits: [remove(path), ...requiring(holder.parent, [name])] };
}
