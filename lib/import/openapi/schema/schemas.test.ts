import Ajv from "ajv/dist/2020";
import { expect, test } from "vitest";
import { describing, json, object, ref, toolOf } from "../descriptions.testing";
import { readApi } from "../read-api";

const TEXT = { type: "string" };
const returning = (schema) => ({ responses: { 200: json(schema) } });
const converted = (schema, schemas = {}) => toolOf(returning(schema), { schemas }).outputSchema;
const validatorOf = (schema) => new Ajv({ strict: false }).compile(schema);

const SCHEMAS = {
  Word: { type: "string", minLength: 2 },
  "a/b c~": { type: "integer" },
  Node: object({ next: ref("Node"), size: { type: "integer" } }),
  Filter: { $recursiveAnchor: true, ...object({ all: { type: "array", items: { $recursiveRef: "#" } } }) },
  Pet: {
    ...object({ kind: TEXT }, { required: ["kind"] }),
    oneOf: [ref("Cat"), ref("Dog")],
    discriminator: { propertyName: "kind" },
  },
  Cat: { allOf: [ref("Pet"), object({ lives: { type: "integer" } })] },
  Dog: { allOf: [ref("Pet"), object({ tricks: { type: "integer" } })] },
  Pydantic: { $defs: { Inner: { type: "boolean" } }, ...object({ inner: { $ref: "#/$defs/Inner" } }) },
  Named: { $id: "https://docks.example/named", $anchor: "named", type: "boolean" },
};
const MAPPED = {
  oneOf: [ref("Node"), ref("Filter")],
  discriminator: { propertyName: "is", mapping: { n: "Node", f: "Filter" } },
};

test.each([
  ["nullable", { type: "string", nullable: true }, [null, "a"], [1]],
  ["nullable with enum", { type: "string", enum: ["a"], nullable: true }, [null, "a"], ["b"]],
  ["nullable beside a reference", { ...ref("Word"), nullable: true }, [null, "ab"], ["a"]],
  ["nullable with allOf", { type: "string", allOf: [ref("Word")], nullable: true }, [null, "ab"], ["a"]],
  ["nullable that is false", { type: "string", nullable: false }, ["a"], [null]],
  ["boolean bounds", { minimum: 0, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false }, [1, 5], [0, 6]],
  ["a constraint beside a reference", { ...ref("Word"), minLength: 1, maxLength: 3 }, ["abc"], ["a", "abcd"]],
  ["an escaped pointer", ref("a~1b%20c~0"), [1], ["a"]],
  ["a pointer into a schema", ref("Node/properties/size"), [1], ["a"]],
  ["a cycle", ref("Node"), [{ next: { next: { size: 1 } } }], [{ next: { next: { size: "a" } } }]],
  [
    "$recursiveRef",
    object({ filter: ref("Filter") }),
    [{ filter: { all: [{ all: [] }] } }],
    [{ filter: { all: [{ all: 1 }] } }],
  ],
  ["a parent that lists its children", ref("Pet"), [{ kind: "Cat", lives: 9 }], [{ lives: 9 }]],
  ["a child of such a parent", ref("Cat"), [{ kind: "Cat" }], [{ kind: "Cat", lives: "a" }, {}]],
  ["a discriminator's mapping", MAPPED, [{ is: "n" }], [{ is: "x" }]],
  ["a schema with its own $defs", ref("Pydantic"), [{ inner: true }], [{ inner: 1 }]],
  ["a reference by $id", { $ref: "https://docks.example/named" }, [true], [1]],
  ["`required` on a property", object({ a: { required: true }, b: { required: false } }), [{ a: 1 }], [{ b: 1 }]],
  ["a property with nothing after it", object({ a: null }), [{ a: 1 }], [1]],
  ["a reference by anchor", { $ref: "#named" }, [true], [1]],
])("%s keeps its meaning", (_, schema, accepted, refused) => {
  const isValid = validatorOf(converted(schema, SCHEMAS));
  expect(accepted.filter((value) => !isValid(value))).toEqual([]);
  expect(refused.filter((value) => isValid(value))).toEqual([]);
});

test("names and values that look like keywords stay", () => {
  const data = { nullable: true, $ref: "#/nowhere", "x-a": 1 };
  const properties = JSON.parse('{"nullable":{},"example":{},"$ref":{},"x-id":{},"xml":{},"__proto__":{}}');
  const schema = converted(object(properties, { default: data, example: data, "x-internal": true }));
  expect(JSON.stringify(schema)).toBe(JSON.stringify(object(properties, { default: data, examples: [data] })));
});

test("what is left out of every schema is listed once", () => {
  const { notes } = readApi(
    describing({ "/a": { get: returning({ xml: {}, "x-go": 1 }), put: returning({ xml: {} }) } }),
  );
  expect(notes.map(({ message }) => message)).toEqual([expect.stringContaining("`xml` and `x-go`")]);
});

test("readOnly properties are only in the result, and writeOnly ones only in the parameters", () => {
  const schemas = {
    Id: { type: "string", readOnly: true },
    Base: object({ id: ref("Id"), pin: { type: "string", writeOnly: true } }),
    User: { allOf: [ref("Base"), { required: ["id", "pin"] }] },
  };
  const tool = toolOf(
    { requestBody: { required: true, ...json(ref("User")) }, ...returning(ref("User")) },
    { schemas },
  );
  expect(tool.parameters).toEqual(object({ pin: { type: "string", writeOnly: true } }, { required: ["pin"] }));
  expect([{ id: "a" }, { pin: "1" }].map((value) => validatorOf(tool.outputSchema)(value))).toEqual([true, false]);
  expect(tool.notes).toMatch(/`readOnly`: `id`.*`writeOnly`: `pin`/s);
});

test("a reference that leads outside, nowhere or only to itself is reported, and the rest stays", () => {
  const properties = { a: { $ref: "common.yaml#/A", description: "Kept." }, b: ref("Gone"), c: ref("Loop"), d: TEXT };
  const { outputSchema, notes } = toolOf(returning(object(properties)), { schemas: { Loop: ref("Loop") } });
  expect(outputSchema.properties).toEqual({ a: { description: "Kept." }, b: {}, c: {}, d: TEXT });
  expect(notes).toMatch(/common.yaml#\/A` is outside.*not fetched.*Gone` leads to nothing.*Loop` leads to nothing/s);
});

const chain = (length, link) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [`S${at}`, at === length - 1 ? TEXT : link(ref(`S${at + 1}`))]));

test("a schema that is used twice is written once", () => {
  const schema = converted(
    ref("S0"),
    chain(60, (next) => object({ left: next, right: next })),
  );
  expect(JSON.stringify(schema).length).toBeLessThan(60 * 150);
  expect(validatorOf(schema)({ left: { right: 1 } })).toBe(false);
});

test("a long chain of references does not nest deeply", () => {
  const schema = converted(
    ref("S0"),
    chain(3000, (next) => object({ next })),
  );
  expect(JSON.stringify(schema, null, 1)).not.toContain(" ".repeat(100));
});

test("where every tool would hold the whole description, distant schemas are cut, and that is said", () => {
  const schemas = chain(400, (next) => object({ next }, { description: "A dock. ".repeat(100) }));
  const paths = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`/${at}`, { get: returning(ref("S0")) }]));
  const { tools } = readApi(describing(paths, { schemas }));
  expect(tools).toHaveLength(300);
  expect(tools[0].notes).toMatchObject([{ kind: "left-out", message: expect.stringContaining("too large") }]);
  expect(validatorOf(JSON.parse(tools[0].definition).outputSchema)({ next: { next: 1 } })).toBe(false);
}, 30_000);

test("keywords on a parameter itself count, unless its schema says otherwise", () => {
  const parameters = [
    { name: "size", in: "query", type: "integer", enum: [1, 2] },
    { name: "sort", in: "query", default: "old", schema: { type: "string", default: "new" } },
  ];
  expect(toolOf({ parameters }).parameters.properties).toEqual({
    size: { type: "integer", enum: [1, 2] },
    sort: { type: "string", default: "new" },
  });
});
