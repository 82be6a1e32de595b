import { parser } from "@lezer/python";
import type { Notation } from "@/lib/json/edit-style";
import type { Span } from "@/lib/json/span";
import type { Literal, LiteralBuilder } from "./literal";
import { escapeIn, pythonString } from "./strings";

type SyntaxNode = ReturnType<typeof parser.parse>["topNode"];

const strictParser = parser.configure({ strict: true });
const PUNCTUATION = new Set(["(", ")", "[", "]", "{", "}", ":", "AssignOp", "Comment"]);
const CONSTANTS: Record<string, string> = { true: "True", false: "False", null: "None" };
const MAPPINGS = /^(?:dict|defaultdict|OrderedDict)$/;
const DUMPS = /^(?:json|ujson|orjson|simplejson)\.dumps$/;
const WRAPPERS = /^(?:dict|defaultdict|mappingproxy|list|tuple|deque|frozenset|set|namespace|_?[A-Z]\w*)$/;

/** `quote` is the one that the text prefers. Like `repr`, it takes the other where that saves an escape. */
export function pythonNotation(quote: string): Notation {
  const string = (text: string): string => {
    const other = quote === "'" ? '"' : "'";
    const chosen = text.includes(quote) && !text.includes(other) ? other : quote;
    return chosen + escapeIn(chosen, text) + chosen;
  };
  return {
    scalar: (value) => (value.string === undefined ? (CONSTANTS[value.text] ?? value.text) : string(value.string)),
    key: string,
    isPadded: false,
  };
}

/** Reads one expression, which may be a call whose keyword arguments are the data. It throws a `Refusal`. */
export function readPython(builder: LiteralBuilder): Literal {
  let script: SyntaxNode;
  try {
    script = strictParser.parse(builder.code).topNode;
  } catch (error) {
    const offset = Number(/\d+/.exec(String(error))?.[0] ?? 0);
    throw builder.refusal(offset, "this does not continue the Python value: a comma or a quote may be missing");
  }
  const expression = script.firstChild?.firstChild as SyntaxNode;
  return expression.name === "CallExpression" ? readCall(expression, builder, true) : read(expression, builder);
}

const spanOf = (first: SyntaxNode, last = first): Span => ({ start: first.from, end: last.to });

/** The children between each two commas, without punctuation. */
function entriesOf(node: SyntaxNode): SyntaxNode[][] {
  const entries: SyntaxNode[][] = [[]];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    if (child.name === ",") entries.push([]);
    else if (!PUNCTUATION.has(child.name)) entries.at(-1)?.push(child);
  }
  return entries.filter((entry) => entry.length > 0);
}

function read(node: SyntaxNode, builder: LiteralBuilder): Literal {
  const span = spanOf(node);
  switch (node.name) {
    case "String":
    case "FormatString":
      return readString(node, [node], builder);
    case "ContinuedString":
      return readString(node, entriesOf(node).flat(), builder);
    case "Number":
    case "UnaryExpression":
      return builder.number(span);
    case "Boolean":
    case "None":
    case "VariableName":
    case "MemberExpression":
      return builder.named(span);
    case "ParenthesizedExpression":
      return builder.widened(readItem(entriesOf(node)[0] ?? [], builder), span);
    case "ArrayExpression":
    case "TupleExpression":
    case "SetExpression": {
      const items = entriesOf(node).map((entry) => readItem(entry, builder));
      return { ...builder.list(span, items), isTuple: node.name === "TupleExpression" };
    }
    case "DictionaryExpression":
      return builder.object(
        span,
        entriesOf(node).map((entry) => readMember(entry, builder, false)),
      );
    case "CallExpression":
      return readCall(node, builder, false);
    default:
      return builder.refuse(span);
  }
}

function readItem(entry: SyntaxNode[], builder: LiteralBuilder): Literal {
  const first = entry[0] as SyntaxNode;
  return entry.length === 1 ? read(first, builder) : builder.refuse(spanOf(first, entry.at(-1)));
}

function readMember(entry: SyntaxNode[], builder: LiteralBuilder, isKeyword: boolean, isOption = false): Literal {
  const [key, value] = entry as [SyntaxNode, SyntaxNode | undefined];
  const span = spanOf(key, entry.at(-1));
  if (!value || entry.length > 2 || key.name.startsWith("*")) return builder.refuse(span);
  const name = isKeyword ? builder.string(spanOf(key), builder.textOf(spanOf(key))) : read(key, builder);
  const readValue = (): Literal => read(value, builder);
  return builder.member(span, name, isOption ? builder.option(name, spanOf(value), readValue) : readValue());
}

function readString(node: SyntaxNode, literals: SyntaxNode[], builder: LiteralBuilder): Literal {
  const texts = literals.map((literal) => builder.textOf(spanOf(literal)));
  const isFormatted = (text: string): boolean => /^r?f/i.test(text) && /[{}]/.test(text);
  if (texts.some(isFormatted)) return builder.refuse(spanOf(node));
  // In a list, `"a" "b"` is more likely JSON that lacks a comma than a string that was wrapped after a space.
  const second = literals[1];
  if (second && node.parent?.name === "ArrayExpression" && /^".*(?<!\s|\\n)"$/.test(texts[0] as string))
    throw builder.refusal(second.from, "a comma is expected", true);
  return builder.string(
    spanOf(node),
    pythonString(texts),
    literals.map((literal) => spanOf(literal)),
  );
}

function readCall(node: SyntaxNode, builder: LiteralBuilder, isOutermost: boolean): Literal {
  const span = spanOf(node);
  const argumentList = node.lastChild as SyntaxNode;
  const callee = builder.textOf({ start: node.from, end: argumentList.from }).trimEnd();
  const name = callee.split(".").at(-1) as string;
  const entries = entriesOf(argumentList);
  if (DUMPS.test(callee) && entries[0]) return builder.serialised(span, readItem(entries[0], builder));
  if (name === "datetime" || name === "date") return builder.string(span, isoDate(entries, builder));
  if (name === "timedelta") return builder.string(span, builder.textOf(span));
  if (!WRAPPERS.test(name) && !isOutermost) return builder.refuse(span);
  if (/^(?:Omit|NotGiven)$/.test(name)) return builder.scalar(span, undefined);
  if (/^(?:set|frozenset|list|tuple)$/.test(name) && entries.length === 0)
    return builder.widened(builder.list(spanOf(argumentList), []), span);
  const isMessage = name.endsWith("Message");
  const last = entries.at(-1);
  // Such as `UUID('…')` and `defaultdict(<class 'list'>, {…})`.
  if (last?.length === 1 && !isMessage) {
    const wrapped = readItem(last, builder);
    const holdsPairs = MAPPINGS.test(name) && wrapped.type === "array";
    return holdsPairs ? builder.fromPairs(span, wrapped) : builder.widened(wrapped, span);
  }
  const members = entries.map((entry, index) =>
    isMessage && index === 0 && entry.length === 1
      ? readContent(entry, builder)
      : readMember(entry, builder, true, isOutermost),
  );
  const className = /^_?[A-Z]/.test(name) ? name : undefined;
  return { ...builder.widened(builder.object(spanOf(argumentList), members), span), className, hasKeywords: true };
}

/** LangChain's messages take their content without its keyword. */
function readContent(entry: SyntaxNode[], builder: LiteralBuilder): Literal {
  const span = spanOf(entry[0] as SyntaxNode);
  return builder.member(
    span,
    builder.string({ start: span.start, end: span.start }, "content"),
    readItem(entry, builder),
  );
}

function isoDate(entries: SyntaxNode[][], builder: LiteralBuilder): string {
  const texts = entries.map((entry) => builder.textOf(spanOf(entry[0] as SyntaxNode, entry.at(-1))));
  const numbers = texts.filter((text) => /^\d+$/.test(text)).map((text) => text.padStart(2, "0"));
  const [hour, minute = "00", second = "00", microsecond] = numbers.slice(3);
  const date = numbers.slice(0, 3).join("-");
  if (hour === undefined) return date;
  const fraction = microsecond ? `.${microsecond.padStart(6, "0")}` : "";
  const zone = /utc|TzInfo\(0\)/i.test(texts.at(-1) ?? "") ? "Z" : "";
  return `${date}T${hour}:${minute}:${second}${fraction}${zone}`;
}
