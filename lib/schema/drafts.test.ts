import { expect, test } from "vitest";
import { parseStrict } from "@/lib/json/source";
import { validate } from "./validate";

const OLD = { type: "object", properties: { code: { type: "integer", deprecated: true } }, required: ["code"] };

test.each([
  [{ anyOf: [OLD, { type: "null" }] }, true],
  [{ oneOf: [OLD, { type: "null" }] }, true],
  [{ oneOf: [OLD, { type: "object" }] }, false],
  [{ not: OLD }, false],
  [{ if: OLD, else: false }, true],
])("`deprecated` has no say in %j", (schema, isValid) => {
  const { violations } = validate(JSON.stringify(schema), parseStrict('{"code": 1}').source);
  expect(violations.length === 0).toBe(isValid);
});

const WORD = { type: "string" };
const DRAFT_7 = "http://json-schema.org/draft-07/schema#";

test.each([
  WORD,
  { enum: ["a"] },
  { const: "a" },
  { anyOf: [WORD] },
  { oneOf: [WORD] },
  { allOf: [WORD] },
  { $ref: "#/definitions/word" },
])("`nullable` lets null, and nothing else, through %j", (schema) => {
  for (const $schema of [undefined, DRAFT_7]) {
    const accepts = (nullable, text) => {
      const root = { $schema, items: { ...schema, nullable }, definitions: { word: WORD } };
      return validate(JSON.stringify(root), parseStrict(`[${text}]`).source).violations.length === 0;
    };
    expect([accepts(true, "null"), accepts(true, '"a"')]).toEqual([true, true]);
    expect([accepts(true, "1"), accepts(false, "null")]).toEqual([false, false]);
  }
});
