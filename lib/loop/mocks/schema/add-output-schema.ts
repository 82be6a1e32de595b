import { indentJson } from "@/lib/json/indent";
import { type JsonSource, parseStrict, parseTyped } from "@/lib/json/source";
import { bodyOf } from "@/lib/wire/tool-definition";

const STARTER = {
  type: "object",
  properties: { id: { type: "string" }, status: { type: "string" } },
  required: ["id", "status"],
};

/** Adds an `outputSchema` that describes `example`, if that is JSON, and leaves the rest of the text as it was typed. */
export function withOutputSchema(definition: string, example: string): string {
  const root = parseTyped(definition).source;
  const [, lastValue] = (root && bodyOf(root).members.at(-1)) ?? [];
  if (!root || !lastValue) return definition;
  const { source } = parseStrict(example);
  const schema = indentJson(JSON.stringify(source ? schemaOf(source) : STARTER));
  const lineStart = bodyOf(root) === root ? "\n  " : "\n    ";
  const field = `,\n"outputSchema": ${schema}`.replaceAll("\n", lineStart);
  const end = lastValue.span.offset + lastValue.span.length;
  return definition.slice(0, end) + field + definition.slice(end);
}

function schemaOf(value: JsonSource): object {
  if (value.type === "null") return {};
  if (value.type === "array") {
    const first = value.at(0);
    return { type: "array", items: first && schemaOf(first) };
  }
  if (value.type !== "object") return { type: value.type };
  const properties = Object.fromEntries(value.members.map(([key, member]) => [key, schemaOf(member)]));
  return { type: "object", properties, required: Object.keys(properties) };
}
