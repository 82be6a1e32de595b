import Ajv from "ajv";
import { expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { parseStrict } from "@/lib/json/source";
import { Subschema } from "@/lib/schema/subschemas";
import { allowingNull } from "./allowing-null";

const WORD = { type: "string", maxLength: 1 };

test.each([
  WORD,
  { ...WORD, enum: ["a"] },
  { type: ["string", "null"], enum: ["a"] },
  { enum: ["a"] },
  { const: "a" },
  { anyOf: [WORD] },
  { type: "string", anyOf: [WORD] },
  { type: "string", allOf: [WORD] },
  { oneOf: [WORD] },
  { $ref: "#/$defs/word" },
])("%j then takes null as well, and needs no `nullable`", (schema) => {
  const text = JSON.stringify({ items: { ...schema, nullable: true }, $defs: { word: WORD } });
  const [items] = new Subschema(parseStrict(text).source, [], false).under("items");
  const fixed = applyEdits(text, allowingNull(items));
  expect(fixed).not.toContain("nullable");
  const accepts = new Ajv({ strict: false }).compile(JSON.parse(fixed));
  expect([null, "a", "long", 1].map((value) => accepts([value]))).toEqual([true, true, false, false]);
});
