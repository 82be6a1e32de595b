import { Arguments } from "./arguments";
import type { Budget } from "./budget";
import { percentFormatted } from "./filters";
import { pythonText } from "./python-text";
import { joined } from "./traced-text";
import {
  areEqual,
  boolean,
  contains,
  isList,
  isNumber,
  isText,
  list,
  type Text,
  text,
  typeName,
  type Value,
} from "./values";

/** Undefined where the library already does what Python does. */
export function operate(operator: string, left: Value, right: Value, budget: Budget): Value | undefined {
  if (operator === "~") return joined([pythonText(left, budget), pythonText(right, budget)]);
  if (operator === "+" && (isText(left) || isText(right))) {
    if (isText(left) && isText(right)) return joined([left, right]);
    throw new Error(`it adds ${typeName(right)} to ${typeName(left)}`);
  }
  budget.handle(left);
  budget.handle(right);
  switch (operator) {
    case "==":
    case "!=":
      return boolean(areEqual(left, right) === (operator === "=="));
    case "in":
    case "not in":
      return boolean(contains(right, left) === (operator === "in"));
    case "*":
      return repeated(left, right, budget) ?? repeated(right, left, budget);
    case "%":
      return isText(left) ? formatted(left, right, budget) : undefined;
    default:
      return undefined;
  }
}

function repeated(value: Value, times: Value, budget: Budget): Value | undefined {
  if (!isNumber(times)) return undefined;
  const count = Math.max(0, times.value);
  if (isText(value)) {
    budget.write(value.value.length * count);
    return text(value.value.repeat(count), value.source);
  }
  if (!isList(value)) return undefined;
  budget.makeItems(Math.max(1, value.value.length) * count);
  return list(Array.from({ length: count }, () => value.value).flat());
}

function formatted(pattern: Text, values: Value, budget: Budget): Text {
  const positional = isList(values) && values.type === "TupleValue" ? values.value : [values];
  return percentFormatted(pattern, new Arguments(positional, new Map(), budget));
}
