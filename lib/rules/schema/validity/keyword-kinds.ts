import type { JsonSource } from "@/lib/json/source";
import { SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS } from "@/lib/schema/subschemas";

export interface Kind {
  /** Completes "It must be …". */
  expected: string;
  fits(value: JsonSource): boolean;
  /** JSON texts that may have been meant. The first that fits is offered. */
  guesses?(value: JsonSource): (string | undefined)[];
}

const numberIn = (value: JsonSource): number => (value.type === "number" ? Number(value.text) : Number.NaN);
const unquoted = ({ string }: JsonSource): (string | undefined)[] => [string, string?.toLowerCase()];

function isListOfNames(value: JsonSource): boolean {
  const names = value.items.map(({ string }) => string);
  return value.type === "array" && !names.includes(undefined) && new Set(names).size === names.length;
}

function asDistinctNames(value: JsonSource): string[] {
  const listed = value.type === "array" ? value.items : [value];
  const names = listed.map(({ type, compact }) => (type === "null" ? '"null"' : compact));
  return [`[${[...new Set(names)].join(", ")}]`];
}

const TEXT: Kind = {
  expected: "a string",
  fits: ({ type }) => type === "string",
  // A stray comma makes a tuple of a string in Python.
  guesses: ({ items }) => (items.length === 1 ? [items[0]?.text] : []),
};
const FLAG: Kind = { expected: "`true` or `false`", fits: ({ type }) => type === "boolean", guesses: unquoted };
const NUMBER: Kind = { expected: "a number", fits: ({ type }) => type === "number", guesses: unquoted };
const STEP: Kind = { expected: "a number above 0", fits: (value) => numberIn(value) > 0, guesses: unquoted };
const COUNT: Kind = {
  expected: "a whole number from 0",
  fits: (value) => Number.isInteger(numberIn(value)) && numberIn(value) >= 0,
  guesses: unquoted,
};
const LIST: Kind = { expected: "a list", fits: ({ type }) => type === "array" };
const NAMES: Kind = {
  expected: "a list of distinct names",
  fits: isListOfNames,
  guesses: (value) => (value.compact === "{}" ? ["[]"] : asDistinctNames(value)),
};
const TYPES: Kind = {
  expected: "a type's name, or a list of distinct names",
  fits: (value) => value.type === "string" || (isListOfNames(value) && value.items.length > 0),
  guesses: asDistinctNames,
};
const SCHEMAS: Kind = { expected: "a list of one schema or more", fits: ({ items }) => items.length > 0 };
const MAP: Kind = {
  expected: "an object",
  fits: ({ type }) => type === "object",
  // PHP writes an empty map as a list.
  guesses: ({ compact }) => (compact === "[]" ? ["{}"] : []),
};

const KEYWORDS_OF_KIND: [Kind, string[]][] = [
  [TEXT, ["description", "title", "format", "pattern", "$ref", "$schema", "$id", "$anchor", "$comment"]],
  [FLAG, ["uniqueItems", "deprecated", "readOnly", "writeOnly"]],
  [NUMBER, ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]],
  [STEP, ["multipleOf"]],
  [COUNT, ["Length", "Items", "Properties", "Contains"].flatMap((noun) => [`min${noun}`, `max${noun}`])],
  [LIST, ["enum", "examples"]],
  [NAMES, ["required"]],
  [TYPES, ["type"]],
  [SCHEMAS, SCHEMA_LIST_KEYWORDS],
  [MAP, [...SCHEMA_MAP_KEYWORDS, "dependencies", "dependentRequired"]],
];

/** What each keyword's value has to be. Those that hold one schema are not among them. */
export const KIND_OF_KEYWORD = new Map(
  KEYWORDS_OF_KIND.flatMap(([kind, keywords]) => keywords.map((keyword) => [keyword, kind] as const)),
);
