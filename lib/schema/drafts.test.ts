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
