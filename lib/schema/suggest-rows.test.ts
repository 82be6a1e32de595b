import { expect, test } from "vitest";
import { sampleArguments, suggestRows } from "./suggest-rows";

const rowsFor = (schema) => suggestRows(JSON.stringify(schema));
const requiring = (a, more) => ({ type: "object", properties: { a }, required: ["a"], ...more });

test("a search tool gets a row for each way to get it wrong", () => {
  const rows = rowsFor({
    type: "object",
    properties: { query: { type: "string", pattern: "\\S" }, limit: { type: "integer", minimum: 1, maximum: 10 } },
    required: ["query", "limit"],
  });
  expect(rows.map(({ label, payload, expected }) => [label, payload, expected])).toEqual([
    ["A valid payload", '{"query":"example","limit":3}', "accepted"],
    ["`query` is missing", '{"limit":3}', "rejected"],
    ["`query` has the wrong type", '{"query":["example"],"limit":3}', "rejected"],
    ["`query` is blank", '{"query":" ","limit":3}', "rejected"],
    ["`limit` is missing", '{"query":"example"}', "rejected"],
    ["`limit` has the wrong type", '{"query":"example","limit":"a few"}', "rejected"],
    ["`limit` is too low", '{"query":"example","limit":0}', "rejected"],
    ["`limit` is too high", '{"query":"example","limit":11}', "rejected"],
    ["`limit` is quoted", '{"query":"example","limit":"3"}', "by-policy"],
    ["An extra property, which the schema allows", '{"query":"example","limit":3,"extra":true}', "accepted"],
  ]);
});

test.each([
  [requiring({ type: "string", minLength: 1 }), "`a` is blank, which the schema allows", "accepted"],
  [requiring({ enum: ["x", "y"] }), "`a` is not one of its choices", "rejected"],
  [requiring({ type: "array", items: requiring({ type: "boolean" }) }), "`a[0].a` is quoted", "by-policy"],
  [requiring({}, { additionalProperties: false }), "An extra property", "rejected"],
])("%j offers: %s", (schema, label, expected) => {
  expect(rowsFor(schema)).toContainEqual(expect.objectContaining({ label, expected }));
});

test.each([
  [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
  [{ type: "integer", minimum: 11, multipleOf: 5 }, 15],
  [{ type: "string", examples: ["Oslo"] }, "Oslo"],
  [{ type: "string", pattern: "^[A-Z]{3}$" }, "ABC"],
  [{ type: "string", format: "date" }, "2025-01-31"],
  [{ anyOf: [{ type: "integer" }, { type: "null" }], default: null }, 3],
  [{ type: "array", minItems: 2, items: { type: "boolean" } }, [true, true]],
  [{ type: "array", items: { $ref: "#" } }, []],
  [{ type: "array", items: { $ref: "#/$defs/N" } }, [3]],
])("the sample for %j is %j", (a, value) => {
  const schema = requiring(a, { $defs: { N: { type: "integer" } } });
  expect(JSON.parse(sampleArguments(JSON.stringify(schema)))).toEqual({ a: value });
});

test("an optional value that cannot be made is left out, alone", () => {
  const schema = { type: "object", properties: { a: { type: "string", pattern: "^x-\\d$" }, b: { type: "boolean" } } };
  expect(sampleArguments(JSON.stringify(schema))).toBe('{"b":true}');
});

test.each([requiring({ type: "string", pattern: "^x-\\d$" }), requiring({ type: "str" }), requiring({ $ref: "#" })])(
  "no valid payload is claimed for %j",
  (schema) => expect(rowsFor(schema)).toMatchObject([{ expected: "rejected" }]),
);

test("rows are capped", () => {
  const properties = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`p${n}`, { type: "integer" }]));
  expect(rowsFor({ type: "object", properties })).toHaveLength(40);
});
