import type { JsonSource } from "@/lib/json/source";
import { asArray, asNumber, asObject, type JsonObject } from "@/lib/json/value";
import { resolveReference } from "./reference";
import { clipped, counted, listOf } from "./wording";

const LONGEST_QUOTE = 80;
const MOST_CHOICES = 12;
const DEEPEST_DESCRIPTION = 3;
/** The usual spellings of "holds something other than white space": `\S`, `^.*\S.*$`, `^(?!\s*$).+`. */
const NOT_BLANK =
  /^(?:(?:\^?(?:\.|\\s|\[\\s\\S\])\*)?(?:\\S|\[\^\\s\])\+?(?:(?:\.|\[\\s\\S\])\*\$?)?|\^\(\?!\\s\*\$\)(?:\.[+*]\$?)?)$/;

export const shortList = (words: string[], conjunction: "and" | "or"): string =>
  listOf(words, conjunction, MOST_CHOICES);

export const clip = (text: string): string => clipped(text, LONGEST_QUOTE);
const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;

/** A value as it was written: `the string "a few"`. */
export function describeValue(value: JsonSource): string {
  if (value.type === "null") return "null";
  if (value.type === "array") return `an array of ${counted(value.items.length, "item")}, ${clip(value.text)}`;
  return `the ${value.type} ${clip(value.text)}`;
}

/** What a schema asks for, in words: `an integer from 1 to 10`. */
export function describeSchema(given: unknown, root: unknown, depth = 0): string {
  const schema = { ...asObject(resolveReference(root, asObject(given).$ref)), ...asObject(given) };
  if ("const" in schema) return clip(JSON.stringify(schema.const));
  if (Array.isArray(schema.enum)) {
    const choices = schema.enum.map((choice) => clip(JSON.stringify(choice)));
    return shortList(choices, "or");
  }
  const branches = asArray(schema.anyOf ?? schema.oneOf);
  if (branches.length > 0 && depth < DEEPEST_DESCRIPTION) {
    return shortList([...new Set(branches.map((branch) => describeSchema(branch, root, depth + 1)))], "or");
  }
  const types = [schema.type ?? "value"].flat().map(String);
  const described = types.map((type) =>
    type === "null" ? type : [withArticle(type), ...bounds(type, schema)].join(" "),
  );
  return shortList(described, "or");
}

function bounds(type: string, schema: JsonObject): string[] {
  const applies = (...types: string[]): boolean => type === "value" || types.includes(type);
  const phrases = [
    applies("integer", "number") && numberRange(schema),
    applies("integer", "number") && schema.multipleOf !== undefined && `that is a multiple of ${schema.multipleOf}`,
    applies("string") && sizeRange(schema.minLength, schema.maxLength, "character"),
    applies("string") && typeof schema.pattern === "string" && patternPhrase(schema.pattern),
    applies("array") && sizeRange(schema.minItems, schema.maxItems, "item"),
    applies("array") && schema.uniqueItems === true && "without repeats",
    applies("object") && sizeRange(schema.minProperties, schema.maxProperties, "key"),
  ];
  return phrases.filter((phrase): phrase is string => Boolean(phrase));
}

function patternPhrase(pattern: string): string {
  return NOT_BLANK.test(pattern) ? "that is not blank" : `matching /${pattern}/`;
}

function numberRange({ minimum, maximum, exclusiveMinimum, exclusiveMaximum }: JsonObject): string {
  if (minimum !== undefined && maximum !== undefined) return `from ${minimum} to ${maximum}`;
  const limits = [
    ["of at least", minimum],
    ["above", exclusiveMinimum],
    ["of at most", maximum],
    ["below", exclusiveMaximum],
  ];
  return limits
    .filter(([, limit]) => limit !== undefined)
    .map(([words, limit]) => `${words} ${limit}`)
    .join(" and ");
}

function sizeRange(least: unknown, most: unknown, unit: string): string {
  const [low, high] = [asNumber(least), asNumber(most)];
  if (low !== undefined && high !== undefined) return `of ${low === high ? "" : `${low} to `}${counted(high, unit)}`;
  if (low !== undefined) return `of at least ${counted(low, unit)}`;
  return high === undefined ? "" : `of at most ${counted(high, unit)}`;
}
