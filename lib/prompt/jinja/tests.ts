import { Environment } from "@huggingface/jinja";
import { areEqual, contains, isDict, isList, isNumber, isText, isUndefined, type Value } from "./values";

type Test = (value: Value, other: Value) => boolean;

const isIterable: Test = (value) => isList(value) || isDict(value) || isText(value) || isUndefined(value);
const differs: Test = (value, other) => !areEqual(value, other);

const TESTS = new Map<string, Test>([
  ...(new Environment().tests as unknown as Map<string, Test>),
  ["iterable", isIterable],
  ["sequence", isIterable],
  ["number", (value) => isNumber(value) || value.type === "BooleanValue"],
  ["float", (value) => value.type === "FloatValue"],
  ["equalto", areEqual],
  ["eq", areEqual],
  ["==", areEqual],
  ["ne", differs],
  ["!=", differs],
  ["sameas", (value, other) => value.type === other.type && value.value === other.value],
  ["divisibleby", (value, other) => Number(value.value) % Number(other.value) === 0],
  ["in", (value, other) => contains(other, value)],
]);

/** What `is` and the selecting filters ask of a value. */
export function testNamed(name: string): Test {
  const test = TESTS.get(name);
  if (!test) throw new Error(`the test \`${name}\` is not supported`);
  return test;
}
