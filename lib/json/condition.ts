import { canonicalJson, exactNumber } from "./canonical";
import { type JsonSource, parseTyped } from "./source";

type Test = (value: JsonSource | undefined) => boolean;

type ReadCondition =
  | { matches: Test; source: JsonSource; problem?: undefined }
  | { matches?: undefined; source?: undefined; problem: string };

class BadCondition extends Error {}

/**
 * A condition is a JSON object that says what some of the arguments must be, as a value or with an operator:
 * `{"city": "Paris", "amount": {"$gt": 100}}`. `$regex` can run for ever, so `matches` belongs where it can be stopped.
 */
export function readCondition(text: string): ReadCondition {
  if (text.trim() === "") return { problem: "it is empty, and `{}` is the condition that every call meets" };
  const { source, problem } = parseTyped(text);
  if (!source) return { problem: problem.message };
  if (source.type !== "object") return { problem: 'it must be one JSON object, such as `{"city": "Paris"}`' };
  try {
    return { matches: testFor(source), source };
  } catch (error) {
    if (error instanceof BadCondition) return { problem: error.message };
    throw error;
  }
}

function testFor(wanted: JsonSource): Test {
  if (wanted.type === "array") return arrayTest(wanted.items.map(testFor));
  if (wanted.type !== "object") return (value) => value !== undefined && isSameScalar(value, wanted);
  const { members } = wanted;
  const tests = members.map(([key, operand]): Test => {
    if (key.startsWith("$")) return operatorTest(key, operand);
    const test = testFor(operand);
    return (value) => value?.type === "object" && test(value.at(key));
  });
  return (value) => (tests.length === 0 ? value?.type === "object" : tests.every((test) => test(value)));
}

function arrayTest(tests: Test[]): Test {
  return (value) => {
    const items = value?.type === "array" ? value.items : undefined;
    return items?.length === tests.length && tests.every((test, position) => test(items[position]));
  };
}

const COMPARISONS = new Map<string, (value: number | bigint, limit: number | bigint) => boolean>([
  ["$gt", (value, limit) => value > limit],
  ["$gte", (value, limit) => value >= limit],
  ["$lt", (value, limit) => value < limit],
  ["$lte", (value, limit) => value <= limit],
]);

function operatorTest(operator: string, operand: JsonSource): Test {
  const needs = (type: JsonSource["type"]): void => {
    if (operand.type !== type) throw new BadCondition(`\`${operator}\` takes ${type === "array" ? "an" : "a"} ${type}`);
  };
  const compare = COMPARISONS.get(operator);
  if (compare) {
    needs("number");
    return (value) => value?.type === "number" && compare(exactNumber(value), exactNumber(operand));
  }
  switch (operator) {
    case "$eq":
      return (value) => value !== undefined && canonicalJson(value) === canonicalJson(operand);
    case "$in": {
      needs("array");
      const tests = operand.items.map(testFor);
      return (value) => tests.some((test) => test(value));
    }
    case "$contains": {
      const test = testFor(operand);
      return (value) => value?.items.some(test) ?? false;
    }
    case "$not": {
      const test = testFor(operand);
      return (value) => !test(value);
    }
    case "$exists":
      needs("boolean");
      return (value) => (value !== undefined) === (operand.text === "true");
    case "$regex": {
      needs("string");
      const pattern = compilePattern(operand.string ?? "");
      return (value) => value?.string !== undefined && pattern.test(value.string);
    }
    default:
      throw new BadCondition(
        `\`${operator}\` is not one of $eq, $in, $not, $gt, $gte, $lt, $lte, $regex, $contains and $exists`,
      );
  }
}

const IGNORE_CASE = "(?i)";

export function readPattern(typed: string): { source: string; ignoresCase: boolean } {
  const ignoresCase = typed.startsWith(IGNORE_CASE);
  return { source: ignoresCase ? typed.slice(IGNORE_CASE.length) : typed, ignoresCase };
}

function compilePattern(pattern: string): RegExp {
  if (/^\/.+\/[gimsu]+$/.test(pattern) && /[\^$*+?|\\]|\/i$/.test(pattern)) {
    throw new BadCondition("`$regex` takes a pattern without slashes, and `(?i)` before it to ignore case");
  }
  const { source, ignoresCase } = readPattern(pattern);
  try {
    return new RegExp(source, ignoresCase ? "i" : "");
  } catch (error) {
    throw new BadCondition((error as Error).message);
  }
}

const isSameScalar = (a: JsonSource, b: JsonSource): boolean =>
  a.type === b.type && canonicalJson(a) === canonicalJson(b);

/** What an operator is applied to, where that is not of its operand's type. */
export const OPERAND_TYPES: Record<string, "string" | "array"> = { $regex: "string", $contains: "array" };

/** The first argument that the condition compares with a value of another type, such as `"500"` with `100`. */
export function typeClash(
  wanted: JsonSource,
  value: JsonSource | undefined,
  path: string[] = [],
): string[] | undefined {
  if (!value || value.type === "null" || wanted.type === "null") return undefined;
  if (wanted.type !== "object") return wanted.type === value.type ? undefined : path;
  for (const [key, operand] of wanted.members) {
    const clash = key.startsWith("$")
      ? operandClash(key, operand, value, path)
      : memberClash(key, operand, value, path);
    if (clash) return clash;
  }
  return undefined;
}

function memberClash(key: string, wanted: JsonSource, value: JsonSource, path: string[]): string[] | undefined {
  return value.type === "object" ? typeClash(wanted, value.at(key), [...path, key]) : path;
}

function operandClash(operator: string, operand: JsonSource, value: JsonSource, path: string[]): string[] | undefined {
  if (operator === "$exists") return undefined;
  if (operator === "$not") return typeClash(operand, value, path);
  if (operator === "$in") return operand.items.every((item) => typeClash(item, value, path)) ? path : undefined;
  return value.type === (OPERAND_TYPES[operator] ?? operand.type) ? undefined : path;
}
