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
  if (operator === "~") return joinedPair(pythonText(left, budget), pythonText(right, budget), budget);
  if (operator === "+" && (isText(left) || isText(right))) {
    if (isText(left) && isText(right)) return joinedPair(left, right, budget);
    throw new Error(`it adds ${typeName(right)} to ${typeName(left)}`);
  }
  if (isText(left)) budget.payFor(left);
  if (isText(right)) budget.payFor(right);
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

/** Joining copies no characters, so they are not paid for. */
function joinedPair(left: Text, right: Text, budget: Budget): Text {
  budget.allowLength(left.value.length + right.value.length);
  budget.payForValues(2);
  return joined([left, right]);
}

function repeated(value: Value, times: Value, budget: Budget): Value | undefined {
  if (!isNumber(times)) return undefined;
  const count = Math.max(0, times.value);
  if (isText(value)) {
    budget.payForText(value.value.length * count);
    return text(value.value.repeat(count), value.source);
  }
  if (!isList(value)) return undefined;
  budget.payForValues(Math.max(1, value.value.length) * count);
  return list(Array.from({ length: count }, () => value.value).flat());
}

function formatted(pattern: Text, values: Value, budget: Budget): Text {
  const positional = isList(values) && values.type === "TupleValue" ? values.value : [values];
  return percentFormatted(pattern, new Arguments(positional, new Map(), budget));
}
