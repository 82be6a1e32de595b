import { type Expression, type Node, parseExpressionAt } from "acorn";
import { isTooDeep } from "@/lib/json/depth";
import { positionAt } from "@/lib/json/source";
import { tryParse } from "@/lib/json/value";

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
  /** As it was pasted. */
  whole: string;
  start: number;
  text: string;
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\x60[^\x60]*\x60`;
const STRING_OR_COMMENT = new RegExp(`${STRING}|(?:#|//).*`, "g");
/** Without the parentheses, adjacent strings are more likely a missing comma. */
const STRING_OR_GROUP = new RegExp(`${STRING}|\\((?:\\s*(?:${STRING}))+\\s*\\)`, "g");
const STRING_AND_GAP = new RegExp(`(${STRING})(\\s(?=\\s*["']))?`, "g");
/** A line such as `tools =` or `export const tools: Tool[] =`, up to the value. */
const ASSIGNMENT = /^[ \t]*(?:export )?(?:const |let |var )?[\w$]+(?: ?:[^=\n]{1,200})? *=\s*(?=[[{])/m;
const SCHEMA_TYPE = /^[\w.]*Type\.(OBJECT|STRING|NUMBER|INTEGER|BOOLEAN|ARRAY|NULL)$/;

/**
 * A JSON list of the values in the text, written as in Python or JavaScript: one after another, or assigned to names
 * among other code. Undefined if there are none that parse. Nothing is evaluated.
 */
export function literalsToJson(source: string): string | undefined {
  if (isTooDeep(source)) return undefined;
  const whole = asJavaScript(source).trimEnd().replace(/,$/, "");
  const values: string[] = [];
  for (let start = nextValue(whole, 0); start !== undefined; ) {
    const stretch = { whole: source, start, text: whole.slice(start) };
    let expression: Expression;
    try {
      expression = parseExpressionAt(stretch.text, 0, { ecmaVersion: "latest" });
    } catch {
      return undefined;
    }
    const listed = expression.type === "SequenceExpression" ? expression.expressions : [expression];
    values.push(listed.map((value) => toJson(value, stretch)).join(","));
    start = nextValue(whole, start + expression.end);
  }
  return values.length > 0 ? `[${values.join(",")}]` : undefined;
}

/** Blanks comments and joins Python's adjacent strings, with every character left in its place for error messages. */
function asJavaScript(source: string): string {
  const uncommented = source.replace(STRING_OR_COMMENT, (found) =>
    /^[#/]/.test(found) ? " ".repeat(found.length) : found,
  );
  const joined = (group: string): string =>
    group.replace(STRING_AND_GAP, (found, string: string, gap?: string) => (gap ? `${string}+` : found));
  return uncommented.replace(STRING_OR_GROUP, (found) => (found.startsWith("(") ? joined(found) : found));
}

function nextValue(whole: string, from: number): number | undefined {
  const rest = whole.slice(from);
  const before = /^[\s;]*(?=[[{])/.exec(rest) ?? ASSIGNMENT.exec(rest);
  return before ? from + before.index + before[0].length : undefined;
}

function toJson(node: Expression, stretch: Stretch): string {
  const written = stretch.text.slice(node.start, node.end);
  if (node.type === "Literal" && typeof node.value === "string") return JSON.stringify(node.value);
  if (node.type === "Literal" || node.type === "UnaryExpression") return written;
  if (node.type === "TemplateLiteral" && node.expressions.length === 0)
    return JSON.stringify(node.quasis[0]?.value.cooked);
  if (node.type === "Identifier" && CONSTANTS.has(node.name)) return CONSTANTS.get(node.name) as string;
  if (node.type === "MemberExpression" && SCHEMA_TYPE.test(written)) return JSON.stringify(written.split(".").at(-1));
  if (node.type === "BinaryExpression" && node.operator === "+" && node.left.type !== "PrivateIdentifier") {
    const sides = [node.left, node.right].map((side) => tryParse(toJson(side, stretch)));
    if (sides.every((side) => typeof side === "string")) return JSON.stringify(sides.join(""));
  }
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
