import { isOmission } from "@/lib/import/bfcl/accepted-calls";
import type { JsonSource } from "@/lib/json/source";

/** JSON Schema's name for the type, taken from the text: `5` is an integer and `5.0` is not. */
export function exactType({ type, text }: JsonSource): string {
  return type === "number" && /^-?\d+$/.test(text) ? "integer" : type;
}

/** Where an answer is of another type than its schema, such as a variable's name for a list, that type passes too. */
export function hasRightType(value: JsonSource, schema: JsonSource | undefined, accepted: JsonSource[]): boolean {
  const allowed = declaredTypes(schema);
  if (allowed.length === 0) return true;
  const answer = accepted.find((alternative) => !isOmission(alternative));
  if (answer) allowed.push(exactType(answer));
  const type = exactType(value);
  return allowed.includes(type) || (type === "integer" && allowed.includes("number"));
}

export function declaredTypes(schema: JsonSource | undefined): string[] {
  const type = schema?.at("type");
  if (!type) return [];
  return (type.type === "array" ? type.items : [type]).flatMap(({ string }) => string ?? []);
}

/** An item of the wrong type, unless the items' types suit one of the accepted lists. Deeper lists are not checked. */
export function mistypedItem(list: JsonSource, schema: JsonSource, accepted: JsonSource[]): JsonSource | undefined {
  const itemSchema = schema.at("items");
  const { items } = list;
  const acceptedLists = accepted.filter(({ type }) => type === "array").map((alternative) => alternative.items);
  const mistyped = acceptedLists.map((answer) => items.find((item) => !hasRightType(item, itemSchema, answer)));
  return mistyped.includes(undefined) ? undefined : mistyped[0];
}
