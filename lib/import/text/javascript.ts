import { type Expression, type Node, type Property, parseExpressionAt, type SpreadElement } from "acorn";
import type { Notation } from "@/lib/json/edit-style";
import type { Literal, LiteralBuilder } from "./literal";
import { escapeIn } from "./strings";

/** `quote` is the one that the text prefers. */
export function javaScriptNotation(quote: string, quotesKeys: boolean): Notation {
  const string = (text: string): string => quote + escapeIn(quote, text) + quote;
  return {
    scalar: (value) => (value.string === undefined ? value.text : string(value.string)),
    key: (key) => (!quotesKeys && /^[A-Za-z_$][\w$]*$/.test(key) ? key : string(key)),
    isPadded: !quotesKeys,
  };
}

/** Reads one expression. It throws a `Refusal`. */
export function readJavaScript(builder: LiteralBuilder): Literal {
  let expression: Expression;
  try {
    expression = parseExpressionAt(builder.code, 0, { ecmaVersion: "latest", preserveParens: true });
  } catch (error) {
    const { pos = 0 } = error as { pos?: number };
    throw builder.refusal(pos, "this does not continue the JavaScript value: a comma or a quote may be missing");
  }
  return read(expression, builder, true);
}

function read(node: Expression | SpreadElement, builder: LiteralBuilder, isOutermost = false): Literal {
  switch (node.type) {
    case "Literal":
      if (typeof node.value === "string") return readString(node, builder);
      if (node.regex) return builder.string(node, builder.textOf(node));
      return /^[\d.]/.test(builder.textOf(node)) ? builder.number(node) : builder.named(node);
    case "TemplateLiteral":
    case "BinaryExpression":
      return readString(node, builder);
    case "UnaryExpression":
      return builder.number(node);
    case "Identifier":
    case "MemberExpression":
      return builder.named(node);
    case "ParenthesizedExpression":
      return builder.widened(read(node.expression, builder), node);
    case "ArrayExpression":
      return builder.list(
        node,
        node.elements.map((item) => readItem(item, node, builder)),
      );
    case "ObjectExpression":
      return builder.object(
        node,
        node.properties.map((property) => readMember(property, builder, isOutermost)),
      );
    case "CallExpression":
      return readStringify(node, builder);
    case "NewExpression":
      return readMessage(node, builder);
    default:
      return builder.refuse(node);
  }
}

function readItem(item: Expression | SpreadElement | null, list: Node, builder: LiteralBuilder): Literal {
  if (item) return read(item, builder);
  throw builder.refusal(list.start, "this list has two commas in a row");
}

function readMember(property: Property | SpreadElement, builder: LiteralBuilder, isOption: boolean): Literal {
  if (property.type !== "Property" || property.computed) return builder.refuse(property);
  const { key } = property;
  const name = key.type === "Identifier" ? builder.string(key, key.name) : read(key, builder);
  const readValue = (): Literal => read(property.value, builder);
  const value = isOption ? builder.option(name, property.value, readValue) : readValue();
  if (!property.shorthand) return builder.member(property, name, value);
  // In `{ tools }` the name is the key, so the value stands only where it was assigned.
  const { inside } = value;
  const place = inside && { offset: inside.start - 1, length: inside.end - inside.start + 2 };
  return builder.member(property, name, { ...value, ...place });
}

/** A replacer could change the data. */
function readStringify(node: Extract<Expression, { type: "CallExpression" }>, builder: LiteralBuilder): Literal {
  const [value, replacer] = node.arguments;
  const replaces = replacer !== undefined && !/^(?:null|undefined)$/.test(builder.textOf(replacer));
  if (builder.textOf(node.callee) !== "JSON.stringify" || !value || replaces) return builder.refuse(node);
  return builder.serialised(node, read(value, builder));
}

/** LangChain's `new AIMessage({…})`. */
function readMessage(node: Extract<Expression, { type: "NewExpression" }>, builder: LiteralBuilder): Literal {
  const [fields] = node.arguments;
  const className = builder.textOf(node.callee);
  if (!className.endsWith("Message") || fields?.type !== "ObjectExpression") return builder.refuse(node);
  return { ...builder.widened(read(fields, builder), node), className };
}

/** Node prints a string of several lines as a sum. */
function readString(node: Expression, builder: LiteralBuilder): Literal {
  const literals: Expression[] = [];
  let rest = node;
  while (rest.type === "BinaryExpression" && rest.operator === "+") {
    literals.push(rest.right);
    rest = rest.left as Expression;
  }
  literals.push(rest);
  literals.reverse();
  const texts = literals.map((literal) => {
    if (literal.type === "Literal" && typeof literal.value === "string") return literal.value;
    const isPlain = literal.type === "TemplateLiteral" && literal.expressions.length === 0;
    return isPlain ? literal.quasis[0]?.value.cooked : builder.refuse(node);
  });
  return builder.string(node, texts.join(""), literals);
}
