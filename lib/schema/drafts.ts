import {
  type Draft,
  draft04,
  draft06,
  draft07,
  draft2019,
  draft2020,
  extendDraft,
  type Keyword,
  type SchemaNode,
} from "json-schema-library";
import { dictionary, isObject } from "@/lib/json/value";
import { OVERRULE_TYPE } from "./subschemas";

/** The library passes errors on as arguments, so a hundred thousand of them overflow the stack. */
export const MOST_ERRORS = 10_000;
const KEYWORDS_OVER_MANY_VALUES = ["items", "additionalItems", "additionalProperties", "patternProperties"];
const KEYWORDS_REFUSING_NULL = ["type", "enum", ...OVERRULE_TYPE];

type Validator = NonNullable<Keyword["validate"]>;
type Parser = NonNullable<Keyword["parse"]>;

function withCappedErrors(validate: Validator): Validator {
  return (parameters) => {
    const errors = validate(parameters);
    return Array.isArray(errors) ? errors.slice(0, MOST_ERRORS) : errors;
  };
}

/** `nullable` is not JSON Schema, but Gemini takes it, and its author means null to pass. */
function withNullable(validate: Validator): Validator {
  return (parameters) =>
    parameters.data === null && parameters.node.schema.nullable === true ? undefined : validate(parameters);
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The library's own compares every pair of items. */
const validateUniqueItems: Validator = ({ node, data, pointer = "#" }) => {
  if (!Array.isArray(data)) return undefined;
  const seen = new Set<string>();
  for (const [position, value] of data.entries()) {
    seen.add(JSON.stringify(value, withSortedKeys));
    if (seen.size > position) continue;
    return node.createError("unique-items-error", { pointer: `${pointer}/${position}`, schema: node.schema, value });
  }
  return undefined;
};

/** The library keeps properties in a plain object, which has a `constructor` and takes `__proto__` as its prototype. */
function withAnyPropertyName(parse: Parser): Parser {
  return (node) => {
    const errors = parse(node);
    if (!node.properties) return errors;
    const declared = node.properties;
    node.properties = dictionary();
    for (const name of Object.keys(node.schema.properties)) node.properties[name] = declared[name] as SchemaNode;
    return errors;
  };
}

function replacementsFor(keyword: Keyword): Keyword[] {
  // The library's note on a deprecated value counts as an error inside `anyOf`, `oneOf`, `not` and `if`.
  if (keyword.keyword === "deprecated") return [{ ...keyword, addValidate: () => false }];
  if (keyword.keyword === "uniqueItems") return [{ ...keyword, validate: validateUniqueItems }];
  if (keyword.keyword === "properties" && keyword.parse)
    return [{ ...keyword, parse: withAnyPropertyName(keyword.parse) }];
  if (!keyword.validate) return [];
  if (KEYWORDS_REFUSING_NULL.includes(keyword.keyword))
    return [{ ...keyword, validate: withNullable(keyword.validate) }];
  if (!KEYWORDS_OVER_MANY_VALUES.includes(keyword.keyword)) return [];
  return [{ ...keyword, validate: withCappedErrors(keyword.validate) }];
}

/** The library's drafts, made fit for large values. The last is the default. */
export const DRAFTS: Draft[] = [draft04, draft06, draft07, draft2019, draft2020].map((draft) =>
  extendDraft(draft, { keywords: draft.keywords.flatMap(replacementsFor) }),
);
