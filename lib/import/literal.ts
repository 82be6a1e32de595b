import { type Expression, type Node, parseExpressionAt } from "acorn";
import { isTooDeep } from "@/lib/json/depth";
import { positionAt } from "@/lib/json/source";

const CONSTANTS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
  ["undefined", "null"],
]);

/** Says where a printed value holds something that is not data. */
export class NotALiteral extends Error {}

/**
 * The JSON for a value as Python's `print` or Node's `console.log` shows it, or undefined if the text is not one
 * expression. It is parsed and never evaluated.
 */
export function literalToJson(text: string): string | undefined {
  if (isTooDeep(text)) return undefined;
  let expression: Expression;
  try {
    expression = parseExpressionAt(text, 0, { ecmaVersion: "latest" });
  } catch {
    return undefined;
  }
  return /^[\s;,]*$/.test(text.slice(expression.end)) ? toJson(expression, text) : undefined;
}

function toJson(node: Expression, text: string): string {
  const written = text.slice(node.start, node.end);
  if (node.type === "Literal" && typeof node.value === "string") return JSON.stringify(node.value);
  if (node.type === "Literal" || node.type === "UnaryExpression") return written;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return JSON.stringify(node.quasis[0]?.value.cooked);
  if (node.type === "Identifier" && CONSTANTS.has(node.name)) return CONSTANTS.get(node.name) as string;
  if (node.type === "ArrayExpression") {
    const items = node.elements.map((item) =>
      item && item.type !== "SpreadElement" ? toJson(item, text) : refuse(item ?? node, text),
    );
    return `[${items.join(",")}]`;
  }
  if (node.type !== "ObjectExpression") return refuse(node, text);
  const members = node.properties.map((property) => {
    if (property.type !== "Property" || property.computed) return refuse(property, text);
    const { key, value } = property;
    const name = key.type === "Literal" ? String(key.value) : text.slice(key.start, key.end);
    return `${JSON.stringify(name)}:${toJson(value, text)}`;
  });
  return `{${members.join(",")}}`;
}

function refuse(node: Node, text: string): never {
  const { line, column } = positionAt(text, node.start);
  const written = text.slice(node.start, Math.min(node.end, node.start + 40));
  const cause = /^(Object|Array)$/.test(written)
    ? `the logger printed [${written}] in place of the value. Print it with JSON.stringify instead`
    : `\`${written}\` is code, not data`;
  throw new NotALiteral(`line ${line}, column ${column}: ${cause}`);
}
