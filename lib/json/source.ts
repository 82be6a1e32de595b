import { type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { isTooDeep, TOO_DEEP } from "./depth";
import { dictionary } from "./value";
import { RawJson } from "./write";

export type JsonPath = readonly (string | number)[];

export interface JsonProblem {
  message: string;
  offset: number;
  length: number;
}

/** A value together with the text that it was read from. */
export class JsonSource {
  constructor(
    private readonly document: string,
    readonly node: Node,
  ) {}

  get type(): Node["type"] {
    return this.node.type;
  }

  get span(): { offset: number; length: number } {
    return { offset: this.node.offset, length: this.node.length };
  }

  /** From the key to the end of the value, for a member of an object. Otherwise the value's own span. */
  get memberSpan(): { offset: number; length: number } {
    const start = this.node.parent?.type === "property" ? this.node.parent.offset : this.node.offset;
    return { offset: start, length: this.node.offset + this.node.length - start };
  }

  /** The value exactly as written. */
  get text(): string {
    return this.document.slice(this.node.offset, this.node.offset + this.node.length);
  }

  /** The value as strict JSON, without comments, trailing commas or spaces. Every literal is as written. */
  get compact(): string {
    if (this.type === "array") return `[${this.items.map((item) => item.compact).join(",")}]`;
    if (this.type !== "object") return this.text;
    return `{${this.members.map(([key, member]) => `${JSON.stringify(key)}:${member.compact}`).join(",")}}`;
  }

  get string(): string | undefined {
    return this.type === "string" ? this.node.value : undefined;
  }

  get items(): JsonSource[] {
    const children = this.type === "array" ? (this.node.children ?? []) : [];
    return children.map((child) => new JsonSource(this.document, child));
  }

  /** In written order, duplicates included. */
  get members(): [string, JsonSource][] {
    const properties = this.type === "object" ? (this.node.children ?? []) : [];
    return properties.map(({ children }) => {
      const [key, value] = children as [Node, Node];
      return [key.value, new JsonSource(this.document, value)];
    });
  }

  /** The members as an object that can be changed and then written with each untouched value intact. */
  get rawMembers(): Record<string, RawJson> {
    const members = dictionary<RawJson>();
    for (const [key, member] of this.members) members[key] = new RawJson(member.text);
    return members;
  }

  /** As in `JSON.parse`, the last of duplicate keys counts. */
  at(...path: JsonPath): JsonSource | undefined {
    const node = nodeAt(this.node, path);
    return node && new JsonSource(this.document, node);
  }
}

export function nodeAt(root: Node, path: JsonPath): Node | undefined {
  let node: Node | undefined = root;
  for (const step of path) {
    if (node?.type === "array") node = node.children?.[Number(step)];
    else node = node?.children?.findLast((property) => property.children?.[0]?.value === step)?.children?.[1];
  }
  return node;
}

/** `cause` is the problem's message without its place. */
type Parsed =
  | { source: JsonSource; problem?: undefined; cause?: undefined }
  | { source?: undefined; problem: JsonProblem; cause: string };

const PROBLEM_WORDS: Record<string, string> = {
  InvalidSymbol: "this is not a JSON value (keys and strings need double quotes)",
  InvalidNumberFormat: "this is not a JSON number",
  PropertyNameExpected: "a key in double quotes is expected",
  ValueExpected: "a value is expected",
  ColonExpected: "a colon is expected",
  CommaExpected: "a comma is expected",
  CloseBraceExpected: "a closing } is expected",
  CloseBracketExpected: "a closing ] is expected",
  EndOfFileExpected: "there is more text after the value",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfComment: "a comment is not closed",
  UnexpectedEndOfString: "a string is not closed",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidUnicode: "a \\u escape needs four hex digits",
  InvalidEscapeCharacter: "a string has an unknown backslash escape",
  InvalidCharacter: "a string holds a raw control character",
};

function parse(text: string, forgiving: boolean): Parsed {
  if (isTooDeep(text)) return { problem: { message: TOO_DEEP, offset: 0, length: 1 }, cause: TOO_DEEP };
  const errors: ParseError[] = [];
  const node = parseTree(text, errors, { allowTrailingComma: forgiving, disallowComments: !forgiving });
  const [error] = errors;
  if (!error) return { source: new JsonSource(text, node as Node) };
  const { line, column } = positionAt(text, error.offset);
  const cause = PROBLEM_WORDS[printParseErrorCode(error.error)] as string;
  return {
    problem: { message: `line ${line}, column ${column}: ${cause}`, offset: error.offset, length: error.length },
    cause,
  };
}

/** For what was on the wire. */
export const parseStrict = (text: string): Parsed => parse(text, false);

/** For what people type: comments, trailing commas, a BOM and no-break spaces between tokens are fine. */
export function parseTyped(text: string): Parsed {
  const stringOrOddSpace = /"(?:[^"\\\n]|\\.)*"|[\uFEFF\u00A0]/g;
  const hasOddSpace = /[\uFEFF\u00A0]/.test(text);
  const spaced = hasOddSpace ? text.replace(stringOrOddSpace, (found) => (found.length > 1 ? found : " ")) : text;
  return parse(spaced, true);
}

export function positionAt(text: string, offset: number): { line: number; column: number } {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
