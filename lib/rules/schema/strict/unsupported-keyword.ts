import type { JsonSource } from "@/lib/json/source";
import { type Subschema, UNION_KEYWORDS } from "@/lib/schema/subschemas";
import { ANTHROPIC_GUIDE, OPENAI_GUIDE, OPENAI_SDK, readIn } from "../../citations";
import type { Fix } from "../../finding";
import { quoted } from "../../sentences";
import { type Refusers, refusal } from "../audience";
import { ANTHROPIC, OPENAI, queryOf, strictQueryOf, TEXT } from "../examples";
import { asAnyOf, removal } from "../fixes";
import type { SchemaRule } from "../subject";
import { labelOf } from "../wording";
import { strictSchemas } from "./scope";

const wordsOf = (text: string): Set<string> => new Set(text.split(/\s+/));

const BOUNDS = "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems";
const NOT_AT_OPENAI = wordsOf(`allOf oneOf not if dependentRequired dependentSchemas dependencies prefixItems
  additionalItems uniqueItems contains minContains maxContains minProperties maxProperties patternProperties
  propertyNames unevaluatedItems unevaluatedProperties contentEncoding contentMediaType contentSchema $anchor
  $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef`);
const NOT_WHEN_FINE_TUNED = wordsOf(`${BOUNDS} minItems pattern format`);
const NOT_AT_ANTHROPIC = wordsOf(`${BOUNDS} oneOf not minContains maxContains`);
const FORMATS = wordsOf("date-time time date duration email hostname ipv4 ipv6 uuid");

/** Without one of these the schema would describe other values, and not merely more of them. */
const STRUCTURAL = wordsOf(
  "allOf anyOf oneOf if prefixItems items patternProperties enum $ref $dynamicRef $recursiveRef $anchor",
);

export const unsupportedKeyword: SchemaRule = {
  id: "schema/strict-keyword",
  severity: "error",
  explanation:
    "Strict mode turns the schema into a grammar, and only a part of JSON Schema can be turned into one. OpenAI has no `oneOf`, `allOf`, `not`, conditions or tuples, and Anthropic no `oneOf`, `not` or bounds. Say the limit in the description and check it in your code, or turn `strict` off.",
  appliesTo: "Strict tools at OpenAI and Anthropic",
  source: readIn(`${OPENAI_GUIDE}; ${OPENAI_SDK}; ${ANTHROPIC_GUIDE}; for formats and lookaround, pydantic-ai`),
  examples: {
    passing: [
      strictQueryOf({ type: "integer", minimum: 1 }, OPENAI),
      strictQueryOf({ type: "array", items: { ...TEXT, format: "uri" }, minItems: 1 }, ANTHROPIC),
      queryOf({ oneOf: [TEXT] }, OPENAI),
    ],
    failing: [
      strictQueryOf({ oneOf: [TEXT, { type: "null" }] }, OPENAI),
      strictQueryOf({ ...TEXT, format: "uri" }, OPENAI),
      strictQueryOf({ type: "integer", minimum: 1 }, { ...OPENAI, model: "ft:gpt-5.4-mini:shop" }),
      strictQueryOf({ type: "integer", minimum: 1 }, ANTHROPIC),
      strictQueryOf({ ...TEXT, pattern: "\\bcat" }, ANTHROPIC),
    ],
  },
  find(tool) {
    const isFineTuned = Boolean(tool.audience.model?.startsWith("ft:"));
    return strictSchemas(tool).flatMap((schema) =>
      [...schema.keywords].flatMap(([keyword, value]) => {
        if (schema === tool.root && [...UNION_KEYWORDS, "not"].includes(keyword)) return [];
        const { words, refusers } = objectionTo(schema, keyword, value) ?? { words: `\`${keyword}\``, refusers: {} };
        const isBarred = NOT_AT_OPENAI.has(keyword) || (isFineTuned && NOT_WHEN_FINE_TUNED.has(keyword));
        const refusals = refusal(
          tool.audience,
          {
            openai: isBarred ? "documented" : refusers.openai,
            anthropic: NOT_AT_ANTHROPIC.has(keyword) ? "documented" : refusers.anthropic,
          },
          `The tool is strict, but ${labelOf(schema)} has ${words}.`,
          adviceOn(keyword),
        );
        return refusals.map((refused) => ({ ...refused, path: schema.pathTo(keyword), fix: fixFor(schema, keyword) }));
      }),
    );
  },
};

interface Objection {
  words: string;
  refusers: Refusers;
}

/** For keywords that are supported with some values only. */
function objectionTo(schema: Subschema, keyword: string, value: JsonSource): Objection | undefined {
  const text = value.string ?? "";
  const atAnthropic = (isRefused: boolean, words: string): Objection | undefined =>
    isRefused ? { words, refusers: { anthropic: "documented" } } : undefined;
  switch (keyword) {
    case "format": {
      const refusers = { openai: "reported", anthropic: text !== "uri" && "reported" } as const;
      return FORMATS.has(text) ? undefined : { words: `the \`format\` ${quoted(text)}`, refusers };
    }
    case "pattern":
      return objectionToPattern(text);
    case "items":
      return value.type === "array" ? { words: "a list in `items`", refusers: { openai: "documented" } } : undefined;
    case "minItems":
      return atAnthropic(Number(value.text) > 1, "`minItems` above 1");
    case "anyOf":
      return atAnthropic(schema.has("type", "properties"), "`anyOf` beside `type` or `properties`");
    case "enum":
      return atAnthropic(
        value.items.some(({ type }) => type === "object" || type === "array"),
        "objects or lists in `enum`",
      );
    case "allOf": {
      const members = schema.under("allOf");
      const isMixed = members.length > 1 && members.some((member) => member.has("$ref", "anyOf", "allOf"));
      return atAnthropic(isMixed, "an `allOf` that joins references or unions");
    }
    default:
      return undefined;
  }
}

function objectionToPattern(pattern: string): Objection | undefined {
  // Escapes and classes are taken whole, so that nothing inside them counts.
  const tokens = pattern.match(/\\.|\[(?:\\.|[^\]\\])*\]?|\(\?<?[=!]/gs) ?? [];
  if (tokens.some((token) => token.startsWith("(")))
    return { words: "a lookaround in `pattern`", refusers: { openai: "reported", anthropic: "documented" } };
  const barred = tokens.find((token) => /^\\[bBk1-9]/.test(token));
  return barred ? { words: `\`${barred}\` in \`pattern\``, refusers: { anthropic: "documented" } } : undefined;
}

function adviceOn(keyword: string): string {
  if (keyword === "oneOf") return "Use `anyOf`.";
  if (STRUCTURAL.has(keyword)) return "Write the schema without it, or turn `strict` off.";
  return "Remove it, say it in the description, and check it in your code.";
}

function fixFor(schema: Subschema, keyword: string): Fix | undefined {
  if (keyword === "oneOf") return asAnyOf(schema);
  return STRUCTURAL.has(keyword) ? undefined : removal(schema.pathTo(keyword));
}
