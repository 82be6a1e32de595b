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

/** The part of the whole text that a node's offsets count in. */
interface Stretch {
  whole: string;
  start: number;
  text: string;
}

/**
 * A JSON list of the values in the text, written as Python's `print` or Node's `console.log` shows them, one after
 * another. Undefined if the text is not expressions. It is parsed and never evaluated.
 */
export function literalsToJson(whole: string): string | undefined {
  if (isTooDeep(whole)) return undefined;
  const end = whole.trimEnd().replace(/[;,]$/, "").length;
  const values: string[] = [];
  for (let start = 0; start < end; ) {
    const stretch = { whole, start, text: whole.slice(start, end) };
    let expression: Expression;
    try {
      expression = parseExpressionAt(stretch.text, 0, { ecmaVersion: "latest" });
    } catch {
      return undefined;
    }
    const listed = expression.type === "SequenceExpression" ? expression.expressions : [expression];
    if (!listed.every(({ type }) => type === "ObjectExpression" || type === "ArrayExpression")) return undefined;
    values.push(listed.map((value) => toJson(value, stretch)).join(","));
    start += expression.end;
  }
  return `[${values.join(",")}]`;
}

function toJson(node: Expression, stretch: Stretch): string {
  const written = stretch.text.slice(node.start, node.end);
  if (node.type === "Literal" && typeof node.value === "string") return JSON.stringify(node.value);
  if (node.type === "Literal" || node.type === "UnaryExpression") return written;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return JSON.stringify(node.quasis[0]?.value.cooked);
  if (node.type === "Identifier" && CONSTANTS.has(node.name)) return CONSTANTS.get(node.name) as string;
  if (node.type === "ArrayExpression") {
    const items = node.elements.map((item) =>
      item && item.type !== "SpreadElement" ? toJson(item, stretch) : refuse(item ?? node, stretch),
    );
    return `[${items.join(",")}]`;
  }
  if (node.type !== "ObjectExpression") return refuse(node, stretch);
  const members = node.properties.map((property) => {
    if (property.type !== "Property" || property.computed) return refuse(property, stretch);
    const { key, value } = property;
    const name = key.type === "Literal" ? String(key.value) : stretch.text.slice(key.start, key.end);
    return `${JSON.stringify(name)}:${toJson(value, stretch)}`;
  });
  return `{${members.join(",")}}`;
}

function refuse(node: Node, stretch: Stretch): never {
  const { line, column } = positionAt(stretch.whole, stretch.start + node.start);
  const written = stretch.text.slice(node.start, Math.min(node.end, node.start + 40));
  const cause = /^(Object|Array)$/.test(written)
    ? `the logger printed [${written}] in place of the value. Print it with JSON.stringify instead`
    : `\`${written}\` is code, not data`;
  throw new NotALiteral(`line ${line}, column ${column}: ${cause}`);
}
