import { compileSchema } from "json-schema-library";
import { describe, expect, test } from "vitest";
import { parseExact } from "../exact-json";
import { Message } from "../language/message";
import { integer, number, object, text } from "../tools.testing";
import { fillArguments } from "./fill";

function fill(schema, message = "") {
  const context = { today: new Date(0), known: new Map() };
  return fillArguments({ name: "create", description: "", schema }, new Message(message), context)[0].argumentsText;
}

describe("a required value that the message lacks still fits", () => {
  const formats = ["email", "uri", "uuid", "date", "date-time", "time", "duration", "hostname", "ipv4", "ipv6"];
  const patterns = [
    "^[A-Z]{3}-\\d{4}$",
    "^(usr|org)_[a-f0-9]{8}$",
    "^\\+?[1-9]\\d{1,14}$",
    "^#[0-9a-f]{6}$",
    "^[^a-z]+$",
    "^(\\d+\\.){2}\\d+$",
    "\\.png$",
  ];

  test.each([
    { type: "integer", minimum: 18, maximum: 99 },
    { type: "integer", exclusiveMinimum: 10, multipleOf: 5 },
    { type: "integer", maximum: -3 },
    { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
    { type: "string", minLength: 12 },
    { type: "string", maxLength: 2 },
    { type: "string", pattern: "^[A-Z]+$", minLength: 5 },
    ...formats.map((format) => ({ type: "string", format })),
    ...patterns.map((pattern) => ({ type: "string", pattern })),
    { type: "array", items: text(), minItems: 3, uniqueItems: true },
    { type: "array", items: object({ n: integer }), minItems: 2 },
    { type: "array", prefixItems: [number, text()], minItems: 2 },
    { type: "object", enum: [{ a: 1 }, { b: 2 }] },
    { const: false },
    { type: "null" },
    { oneOf: [object({ a: integer }), object({ b: text() })] },
    { allOf: [object({ a: integer }), object({ a: { minimum: 7 }, b: text() })] },
    { type: "object", required: ["undeclared"] },
  ])("%j", (value) => {
    const schema = JSON.parse(JSON.stringify(object({ value })));
    expect(compileSchema(schema).validate(JSON.parse(fill(schema))).errors).toEqual([]);
  });
});

test("an optional value is left out, a required one takes its default, and a nullable one is null", () => {
  const schema = object({
    "limit?": { ...integer, default: 5 },
    page: { ...integer, default: 3 },
    note: { anyOf: [text(), { type: "null" }] },
  });
  expect(fill(schema)).toBe('{"page":3,"note":null}');
});

test("numbers go where the bounds let them", () => {
  expect(fill(object({ a: { ...integer, maximum: 5 }, b: { ...integer, minimum: 1900 } }), "1999, 4")).toBe(
    '{"a":4,"b":1999}',
  );
});

test("long integers keep their digits, from the message and from the schema", () => {
  const schema = parseExact(
    '{"properties":{"id":{"type":"integer"},"v":{"const":9007199254740993}},"required":["id","v"]}',
  );
  expect(fill(schema, "id 12345678901234567890")).toBe('{"id":12345678901234567890,"v":9007199254740993}');
});

test("follows $ref into nested objects and out of cycles", () => {
  const Address = object({ city: text(), zip: text(), "previous?": { $ref: "#/$defs/Address" } });
  const schema = { ...object({ name: text(), address: { $ref: "#/$defs/Address" } }), $defs: { Address } };
  expect(JSON.parse(fill(schema, "Create Jane Doe in Berlin, zip 10115"))).toEqual({
    name: "Jane Doe",
    address: { city: "Berlin", zip: "10115" },
  });
  expect(fill({ $ref: "#" })).toBe("{}");
  expect(fill(object({ children: { type: "array", items: { $ref: "#" } } }))).toBe('{"children":[]}');
});

test("ends on a schema that doubles at every level", () => {
  const level = (n) => object({ left: { $ref: `#/$defs/${n + 1}` }, right: { $ref: `#/$defs/${n + 1}` } });
  const $defs = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [n, level(n)]));
  expect(JSON.parse(fill({ $ref: "#/$defs/0", $defs }))).toHaveProperty("left.left");
});

test("the message picks the branch of a union", () => {
  const figure = {
    oneOf: [object({ kind: { const: "square" }, side: number }), object({ kind: { const: "circle" }, radius: number })],
  };
  expect(fill(object({ figure }), "a circle of radius 2.5")).toBe('{"figure":{"kind":"circle","radius":2.5}}');
});

test("a pattern picks its value, and one that backtracks without end does no harm", () => {
  expect(fill(object({ a: { ...text(), pattern: "^[A-Z]{3}-\\d{4}$" } }), "for Acme x9 abc-1234")).toBe(
    '{"a":"ABC-1234"}',
  );
  expect(fill(object({ a: { ...text(), pattern: "^(a+)+$" } }), `"${"a".repeat(90)}!"`)).toMatch(/^\{"a":"a+"\}$/);
});

test("a property named __proto__ is ordinary data", () => {
  expect(fill(JSON.parse('{"properties":{"__proto__":{"type":"integer"}},"required":["__proto__"]}'), "7")).toBe(
    '{"__proto__":7}',
  );
});
