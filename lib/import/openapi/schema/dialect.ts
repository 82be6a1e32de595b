import { asArray, asObject, asString, isObject, type JsonObject } from "@/lib/json/value";
import { OVERRULE_TYPE } from "@/lib/schema/subschemas";
import { isAnnotation, mapChildren } from "./children";

const BOUNDS = [
  ["exclusiveMinimum", "minimum"],
  ["exclusiveMaximum", "maximum"],
] as const;

/**
 * One schema's own keywords as JSON Schema 2020-12 spells them. It does not go by the description's version, because
 * many that say 3.1 still have the keywords of 3.0.
 */
export function respelled(written: JsonObject): JsonObject {
  const { example, nullable, discriminator, ...schema } = written;
  if (isObject(schema.examples)) {
    schema.examples = Object.values(schema.examples).map((named) => asObject(named).value ?? named);
  }
  if (example !== undefined) schema.examples = [example, ...asArray(schema.examples)];
  for (const [exclusive, inclusive] of BOUNDS) {
    if (typeof schema[exclusive] !== "boolean") continue;
    const isExclusive = schema[exclusive] && inclusive in schema;
    if (isExclusive) schema[exclusive] = schema[inclusive];
    delete schema[isExclusive ? inclusive : exclusive];
  }
  if (schema.type === "file") Object.assign(schema, { type: "string", format: "binary" });
  // Unquoted in YAML, the name of the type null is the value.
  if (Array.isArray(schema.type)) schema.type = schema.type.map((type) => type ?? "null");
  if (Array.isArray(schema.required)) schema.required = [...new Set(schema.required)];
  if (typeof schema.required === "boolean") delete schema.required;
  const union = discriminator ? withoutDiscriminator(schema, asObject(discriminator)) : schema;
  return nullable === true ? orNull(union) : union;
}

/** People write `required: true` on a property, as on a parameter, and in YAML a property with nothing after it. */
export function withPropertiesRespelled(schema: JsonObject): JsonObject {
  if (!isObject(schema.properties)) return schema;
  const entries = Object.entries(schema.properties);
  const marked = entries.filter(([, property]) => asObject(property).required === true).map(([name]) => name);
  return {
    ...schema,
    properties: Object.fromEntries(entries.map(([name, property]) => [name, property ?? {}])),
    ...(marked.length > 0 && { required: [...asArray(schema.required), ...marked] }),
  };
}

/** Branches that only the discriminator tells apart would all match, which `oneOf` refuses. */
function withoutDiscriminator(schema: JsonObject, { propertyName, mapping }: JsonObject): JsonObject {
  const [name, values] = [asString(propertyName), Object.keys(asObject(mapping))];
  const branches = asArray(schema.oneOf ?? schema.anyOf);
  const isFullyMapped = branches.length > 0 && new Set(Object.values(asObject(mapping))).size >= branches.length;
  const namesValues = name !== undefined && isFullyMapped && !schema.properties;
  return { ...withAnyOf(schema), ...(namesValues && { properties: { [name]: { type: "string", enum: values } } }) };
}

export function withAnyOf(schema: JsonObject): JsonObject {
  const { oneOf, ...others } = schema;
  if (!oneOf) return schema;
  return others.anyOf
    ? { ...others, allOf: [...asArray(others.allOf), { anyOf: oneOf }] }
    : { ...others, anyOf: oneOf };
}

export const withAnyOfThroughout = (schema: JsonObject): JsonObject =>
  withAnyOf(mapChildren(schema, withAnyOfThroughout));

/** Authors mean `nullable` to let null through an `enum` or a reference as well. */
function orNull(schema: JsonObject): JsonObject {
  if (OVERRULE_TYPE.some((keyword) => keyword in schema)) {
    const entries = Object.entries(schema);
    const constraints = Object.fromEntries(entries.filter(([keyword]) => !isAnnotation(keyword)));
    const annotations = Object.fromEntries(entries.filter(([keyword]) => isAnnotation(keyword)));
    return { ...annotations, anyOf: [constraints, { type: "null" }] };
  }
  return {
    ...schema,
    ...(schema.type !== undefined && { type: [...new Set([schema.type, "null"].flat())] }),
    ...(Array.isArray(schema.enum) && { enum: [...new Set([...schema.enum, null])] }),
  };
}
