import { Interpreter } from "@huggingface/jinja";
import type { Text, Value } from "./values";

// The parts of @huggingface/jinja that we build on. Its own types hide them, so its version is pinned.

export interface Scope {
  variables: Map<string, Value>;
}

export interface Name {
  type: "Identifier";
  value: string;
}

export interface Call {
  type: "CallExpression";
  callee: Node;
  args: Node[];
}

export interface Member {
  type: "MemberExpression";
  object: Node;
  property: Node;
  computed: boolean;
}

export interface Binary {
  type: "BinaryExpression";
  operator: { value: string };
  left: Node;
  right: Node;
}

export interface Loop {
  type: "For";
  iterable: Node;
}

export type Node =
  | Name
  | Call
  | Member
  | Binary
  | Loop
  | { type: "TestExpression"; operand: Node; test: Name; negate: boolean }
  | { type: "SelectExpression"; lhs: Node; test: Node }
  | { type: "KeywordArgumentExpression"; key: Name; value: Node }
  | { type: "If" | "Set" | "Macro" | "Comment" | "Break" | "Continue" | "SliceExpression" }
  /** Ours: it hands the library an operand that has been evaluated already. */
  | { type: "Evaluated"; value: Value };

declare class Hooks {
  evaluate(node: Node | undefined, scope: Scope): Value;
  evaluateBlock(body: Node[], scope: Scope): Text;
  evaluateArguments(args: Node[], scope: Scope): [Value[], Map<string, Value>];
  applyFilter(operand: Value, filter: Name | Call, scope: Scope): Value;
  renderBlock(body: Node[], scope: Scope): string;
  renderFor(loop: Loop, scope: Scope): string;
  bindLoopVariable(names: Node, item: Value, scope: Scope): void;
}

export const LibraryInterpreter = Interpreter as unknown as typeof Hooks;

export const evaluated = (value: Value): Node => ({ type: "Evaluated", value });
export const name = (value: string): Name => ({ type: "Identifier", value });
