import { TYPE_NAMES } from "@/lib/rules/schema/validity/type-names";
import { OUTPUT_SCHEMA_FIELDS, SCHEMA_FIELDS } from "@/lib/wire/tool-definition";

// Drives completion and hovers in the editor.

type Schema = Record<string, unknown>;

const SUBSCHEMA = { $ref: "#/definitions/schema" };

const typeName = { enum: TYPE_NAMES };

const text = (description: string): Schema => ({ type: "string", description });
const flag = (description: string): Schema => ({ type: "boolean", description });
const number = (description: string): Schema => ({ type: "number", description });
const count = (description: string): Schema => ({ type: "integer", description });
const schema = (description: string): Schema => ({ ...SUBSCHEMA, description });
const schemaList = (description: string): Schema => ({ type: "array", minItems: 1, items: SUBSCHEMA, description });
const schemaMap = (description: string): Schema => ({ type: "object", additionalProperties: SUBSCHEMA, description });

const KEYWORDS: Record<string, Schema> = {
  type: {
    description: "The kind of value, or a list of kinds.",
    if: { type: "array" },
    // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword
    then: { items: typeName, minItems: 1, uniqueItems: true },
    else: typeName,
  },
  description: text("The model reads this. Say what the value means, and in what form."),
  title: text("A short label."),
  properties: schemaMap("A schema for each key of the object."),
  required: {
    type: "array",
    items: { type: "string" },
    uniqueItems: true,
    description: "The keys that have to be present. It goes on the object, not on each property.",
  },
  additionalProperties: schema("`false` refuses undeclared keys. Strict modes need that."),
  enum: { type: "array", minItems: 1, description: "The only values allowed." },
  const: { description: "The one value allowed." },
  default: { description: "What your code assumes when the value is left out. Nothing fills it in." },
  examples: { type: "array", description: "Sample values, for the model to read." },
  format: {
    ...text("A hint at the form of a string. It is not validated."),
    examples: ["date", "date-time", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid"],
  },
  pattern: text("A regular expression that has to match somewhere in the string."),
  minLength: count("The fewest characters."),
  maxLength: count("The most characters."),
  minimum: number("The lowest value allowed."),
  maximum: number("The highest value allowed."),
  exclusiveMinimum: number("The value has to be above this."),
  exclusiveMaximum: number("The value has to be below this."),
  multipleOf: { ...number("The value has to be a multiple of this."), exclusiveMinimum: 0 },
  items: { anyOf: [SUBSCHEMA, { type: "array", items: SUBSCHEMA }], description: "The schema of each item." },
  prefixItems: schemaList("A schema for each of the first items, in order."),
  contains: schema("At least one item has to fit this."),
  minItems: count("The fewest items."),
  maxItems: count("The most items."),
  uniqueItems: flag("No two items may be equal."),
  minProperties: count("The fewest keys."),
  maxProperties: count("The most keys."),
  patternProperties: schemaMap("A schema for the keys that match each regular expression."),
  propertyNames: schema("Every key has to fit this."),
  dependentRequired: { type: "object", description: "Keys that are required when another is present." },
  anyOf: schemaList("The value has to fit at least one of these."),
  oneOf: schemaList("The value has to fit exactly one of these."),
  allOf: schemaList("The value has to fit all of these."),
  not: schema("The value must not fit this."),
  $ref: text("Stands for another schema, such as `#/$defs/Address`."),
  $defs: schemaMap("Named schemas for `$ref` to point at."),
  definitions: { ...schemaMap("The older name of `$defs`."), doNotSuggest: true },
};

/** Every spelling is completed within, and the first is suggested. */
function schemaFields(spellings: string[], description: string): Record<string, Schema> {
  const anyOf = [schema(description), { type: "null" }];
  return Object.fromEntries(spellings.map((field, position) => [field, { anyOf, doNotSuggest: position > 0 }]));
}

const TOOL_FIELDS: Record<string, Schema> = {
  name: { ...text("What the model calls it. Letters, digits, _ and - are safe everywhere."), minLength: 1 },
  description: {
    type: ["string", "null"],
    description: "The model chooses by this. Say what it does and when to use it.",
  },
  strict: { type: ["boolean", "null"], description: "Ask the provider to hold the arguments to the schema." },
  ...schemaFields(SCHEMA_FIELDS, "The JSON Schema of the arguments."),
  ...schemaFields(OUTPUT_SCHEMA_FIELDS, "The JSON Schema of the result. Results are checked against it."),
};

export const DEFINITION_SCHEMA: Schema = {
  properties: { ...TOOL_FIELDS, function: { type: "object", properties: TOOL_FIELDS, doNotSuggest: true } },
  definitions: { schema: { type: ["object", "boolean"], properties: KEYWORDS } },
};
