import { Arguments } from "./arguments";
import type { Budget } from "./budget";
import { FILTERS } from "./filters";
import {
  type Binary,
  type Call,
  evaluated,
  LibraryInterpreter,
  type Loop,
  type Member,
  type Name,
  type Node,
  name,
  type Scope,
} from "./library";
import { DICT_METHODS, TEXT_METHODS } from "./methods";
import { operate } from "./operators";
import { pythonText } from "./python-text";
import { testNamed } from "./tests";
import { derived, derivedText, joined } from "./traced-text";
import {
  boolean,
  isDict,
  isList,
  isText,
  isUndefined,
  itemsIn,
  type List,
  list,
  type Text,
  typeName,
  undefinedValue,
  type Value,
} from "./values";

const SILENT_STATEMENTS = new Set(["If", "For", "Set", "Macro", "Comment", "Break", "Continue"]);

/**
 * The library's interpreter with three additions: text keeps its sources, values behave as in Python, and all is paid
 * for from a budget. Sources travel beside the text and never in it, so they cannot change what a template writes.
 */
export class TracingInterpreter extends LibraryInterpreter {
  private output: Text[] = [];

  constructor(private readonly budget: Budget) {
    super();
  }

  override evaluateBlock(body: Node[], scope: Scope): Text {
    const outer = this.output;
    this.output = [];
    try {
      this.renderBlock(body, scope);
      const whole = joined(this.output);
      this.budget.allowLength(whole.value.length);
      return whole;
    } finally {
      this.output = outer;
    }
  }

  /** It writes to the output at once, so what a loop wrote before `continue` or `break` is kept. */
  override renderBlock(body: Node[], scope: Scope): string {
    this.budget.step();
    for (const node of body) {
      const value = this.evaluate(node, scope);
      if (SILENT_STATEMENTS.has(node.type)) continue;
      this.budget.payForValues(1);
      this.output.push(this.budget.payFor(pythonText(value, this.budget)));
    }
    return "";
  }

  override renderFor(loop: Loop, scope: Scope): string {
    const itemsOf = (node: Node): Node => {
      const items = this.itemsFor(this.evaluate(node, scope));
      return evaluated(list(items.map((item) => (item.type === "TupleValue" ? list(itemsIn(item)) : item))));
    };
    const { iterable } = loop;
    const items =
      iterable.type === "SelectExpression" ? { ...iterable, lhs: itemsOf(iterable.lhs) } : itemsOf(iterable);
    return super.renderFor({ ...loop, iterable: items }, scope);
  }

  /** In Jinja, what one round of a loop sets is gone in the next. */
  override bindLoopVariable(names: Node, item: Value, scope: Scope): void {
    for (const variable of scope.variables.keys()) if (variable !== "loop") scope.variables.delete(variable);
    super.bindLoopVariable(names, item, scope);
  }

  override evaluate(node: Node | undefined, scope: Scope): Value {
    this.budget.step();
    switch (node?.type) {
      case "Evaluated":
        return node.value;
      case "BinaryExpression":
        return this.binary(node, scope);
      case "MemberExpression":
        return this.member(node, scope);
      case "CallExpression":
        return this.budget.payFor(this.call(node, scope));
      case "TestExpression": {
        const passes = testNamed(node.test.value)(this.evaluate(node.operand, scope), undefinedValue());
        return boolean(passes !== node.negate);
      }
      default:
        return super.evaluate(node, scope);
    }
  }

  override applyFilter(operand: Value, filter: Name | Call, scope: Scope): Value {
    const apply = (filterName: string, subject: Value, args: Arguments): Value => {
      if (isText(subject)) this.budget.payFor(subject);
      const ours = FILTERS.get(filterName)?.(subject, args, apply);
      return this.budget.payFor(
        ours ?? inherit(super.applyFilter(subject, filterNode(filterName, args), scope), subject),
      );
    };
    if (filter.type === "Identifier") return apply(filter.value, operand, this.argumentsOf([], scope));
    return apply((filter.callee as Name).value, operand, this.argumentsOf(filter.args, scope));
  }

  private binary(node: Binary, scope: Scope): Value {
    const operator = node.operator.value;
    if (operator === "and" || operator === "or") return super.evaluate(node, scope);
    const left = this.evaluate(node.left, scope);
    const right = this.evaluate(node.right, scope);
    const ours = operate(operator, left, right, this.budget);
    return (
      ours ?? this.budget.payFor(super.evaluate({ ...node, left: evaluated(left), right: evaluated(right) }, scope))
    );
  }

  private member(node: Member, scope: Scope): Value {
    const owner = this.evaluate(node.object, scope);
    if (isDict(owner) && node.property.type !== "SliceExpression") {
      const key = node.computed ? this.evaluate(node.property, scope).value : (node.property as Name).value;
      // `schema.items` is the method even if there is such a key, and `schema["items"]` is the key if there is one.
      const method = DICT_METHODS.has(key as string) ? owner.builtins.get(key as string) : undefined;
      const entry = owner.value.get(key as string);
      return (node.computed ? (entry ?? method) : (method ?? entry)) ?? undefinedValue();
    }
    if (isUndefined(owner)) throw new Error(`it reads from ${nameOf(node.object)}, which is undefined`);
    if (isText(owner)) this.budget.payFor(owner);
    const found = super.evaluate({ ...node, object: evaluated(owner) }, scope);
    if (node.property.type === "SliceExpression") this.budget.payFor(found);
    return isText(owner) ? inherit(found, owner) : found;
  }

  private call(node: Call, scope: Scope): Value {
    const { callee } = node;
    if (callee.type !== "MemberExpression" || callee.computed) return super.evaluate(node, scope);
    const owner = this.evaluate(callee.object, scope);
    const method = (callee.property as Name).value;
    const onDict = DICT_METHODS.get(method);
    if (onDict && isDict(owner)) return onDict(owner, this.argumentsOf(node.args, scope));
    const onText = TEXT_METHODS.get(method);
    if (onText && isText(owner)) return onText(this.budget.payFor(owner), this.argumentsOf(node.args, scope));
    if (!(owner.value instanceof Map || owner.builtins.has(method))) {
      throw new Error(`it calls \`${method}\` on ${typeName(owner)}, which has no such method here`);
    }
    if (isText(owner)) this.budget.payFor(owner);
    const result = super.evaluate({ ...node, callee: { ...callee, object: evaluated(owner) } }, scope);
    return isText(owner) ? inherit(result, owner) : result;
  }

  private argumentsOf(nodes: Node[], scope: Scope): Arguments {
    return new Arguments(...this.evaluateArguments(nodes, scope), this.budget);
  }

  private itemsFor(value: Value): Value[] {
    if (isText(value)) this.budget.payForValues(value.value.length);
    return itemsIn(value);
  }
}

function nameOf(node: Node): string {
  const last = node.type === "MemberExpression" && !node.computed ? node.property : node;
  return last.type === "Identifier" ? `\`${last.value}\`` : "a value";
}

function filterNode(filterName: string, { positional, named }: Arguments): Name | Call {
  const keywords = Array.from(named, ([key, value]): Node => {
    return { type: "KeywordArgumentExpression", key: name(key), value: evaluated(value) };
  });
  const args = [...positional.map(evaluated), ...keywords];
  return args.length === 0 ? name(filterName) : { type: "CallExpression", callee: name(filterName), args };
}

/** Gives what the library made from a text, or from a mapping's keys, the sources of that. */
function inherit(made: Value, from: Value): Value {
  if (isText(from) && isText(made)) return derivedText(from, made.value);
  if (!isList(made)) return made;
  if (isText(from)) {
    const pieces = made.value.map(({ value }) => String(value));
    return list(derived(from, pieces));
  }
  if (isDict(from)) {
    for (const pair of made.value.filter(isList) as List[]) (pair.value[0] as Value).source = from.source;
  }
  return made;
}
