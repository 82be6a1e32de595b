import { expect, test } from "vitest";
import { type JsonSource, parseStrict } from "@/lib/json/source";
import { validate } from "@/lib/schema/validate";
import { readDefinition } from "@/lib/wire/tool-definition";
import { answer, textOf } from "../mocks.testing";
import { withOutputSchema } from "./add-output-schema";

const ask = (schema: unknown, argumentsText = "{}", seed = 1) =>
  answer({ kind: "schema", seed }, { argumentsText, outputSchema: JSON.stringify(schema) });
const data = async (...given: Parameters<typeof ask>) => JSON.parse(textOf(await ask(...given)));
const object = (properties: object, more = {}) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
const string = { type: "string" };

const ORDER = object({
  id: { type: "integer" },
  city: string,
  email: string,
  createdAt: { type: "string", format: "date-time" },
  status: { enum: ["open", "paid"] },
  price: { type: "number", minimum: 0 },
  note: { type: ["string", "null"] },
  items: { type: "array", items: object({ id: { type: "integer" }, title: string }) },
});

test("the seed and the arguments decide the data", async () => {
  const first = await data(ORDER, '{"a": 1, "b": 2}');
  expect(await data(ORDER, '{"b":2,"a":1}')).toEqual(first);
  expect(await data(ORDER, '{"a": 1, "b": 2}', 2)).not.toEqual(first);
  expect(await data(ORDER, '{"a": 2, "b": 2}')).not.toEqual(first);
});

test("values suit their names and formats", async () => {
  const order = await data(ORDER);
  expect(order.email).toMatch(/^\w+\.\w+@example\.com$/);
  expect(Date.parse(order.createdAt)).not.toBeNaN();
  expect(String(order.price)).toMatch(/^\d+(\.\d\d?)?$/);
  expect(order.note).toMatch(/^The .+\.$/);
  expect(order.items.length).toBeGreaterThan(0);
});

test("lists stay short, maps have entries, and a format that says nothing of the value is passed over", async () => {
  const list = { type: "array", items: { type: "integer", format: "int64" }, maxItems: 100_000 };
  const { counts } = await data(object({ counts: { type: "object", additionalProperties: list } }));
  expect(counts.first.length).toBeLessThan(4);
  expect(Math.min(...counts.first, ...counts.second)).toBeGreaterThan(0);
});

test("an argument is echoed where it fits", async () => {
  const text = textOf(
    await ask(ORDER, '{"id": 12345678901234567891, "city": "Lima", "status": "lost", "createdAt": "now"}'),
  );
  expect(text.split("12345678901234567891")).toHaveLength(2);
  expect(JSON.parse(text)).toMatchObject({
    city: "Lima",
    status: expect.stringMatching(/open|paid/),
    createdAt: expect.stringMatching(/^\d{4}-/),
  });
  expect(await data(object({ tags: { type: "array", items: string } }), '{"tags": ["a"]}')).toEqual({ tags: ["a"] });
});

const node = { $ref: "#/$defs/node" };
const web = Object.fromEntries([..."abcdefgh"].map((name) => [name, { $ref: `#/$defs/${name}` }]));

test.each(
  Object.entries({
    order: ORDER,
    bounds: object({
      a: { type: "integer", exclusiveMinimum: 5000, multipleOf: 7 },
      b: { type: "number", minimum: -0.002, maximum: -0.001 },
      c: { type: "string", minLength: 40, maxLength: 41 },
      d: { type: "string", pattern: "^[A-Z]{3}-\\d{4}$" },
      e: { type: "array", items: { enum: [1, 2, 3] }, minItems: 3, uniqueItems: true },
      tags: { type: "array", items: string, minItems: 12, uniqueItems: true },
    }),
    tree: { ...node, $defs: { node: object({ name: string, children: { type: "array", items: node } }) } },
    list: { ...node, $defs: { node: object({ next: { anyOf: [node, { type: "null" }] } }) } },
    nullable: { ...node, $defs: { node: object({ next: node }, { type: ["object", "null"] }) } },
    root: { type: "object", properties: { parent: { $ref: "#" }, name: string }, additionalProperties: false },
    web: {
      ...object(web),
      $defs: Object.fromEntries(Object.keys(web).map((name) => [name, { type: "object", properties: web }])),
    },
    deep: [..."abcdefghij"].reduce<object>((inner, name) => object({ [name]: inner }), string),
    unions: {
      oneOf: [object({ kind: { const: "a" } }), { allOf: [object({ kind: { const: "b" } }), object({ n: string })] }],
    },
    tuple: { type: "array", prefixItems: [string, { type: "number" }], items: false },
    not: { type: "integer", minimum: 1, maximum: 3, not: { const: 2 } },
  }),
)("data for the %s schema is valid", async (_, schema) => {
  for (const seed of [1, 2, 3]) {
    const source = parseStrict(textOf(await ask(schema, "{}", seed))).source as JsonSource;
    expect(validate(JSON.stringify(schema), source)).toMatchObject({ violations: [] });
  }
});

test.each([
  [undefined, "no `outputSchema`"],
  [object({ self: { $ref: "#" } }), "without end"],
  [object({ a: { $ref: "#/$defs/gone" } }), "#/$defs/gone"],
  [object({ a: { type: "string", minLength: 5, maxLength: 2 } }), "`a` must be"],
])("%j gives a reason instead of data", async (schema, cause) => {
  expect(await ask(schema)).toEqual({ kind: "failed", message: expect.stringContaining(cause) });
});

test.each(['{"name": "a", // note\n}', '{"type": "function", "function": {"name": "a"}}'])(
  "an output schema added to %j describes the example",
  async (text) => {
    const { definition } = readDefinition(withOutputSchema(text, '{"hits": [{"score": 1}], "next": null}'));
    expect(await data(JSON.parse(definition?.outputSchema ?? ""))).toHaveProperty("hits.0.score", expect.any(Number));
  },
);
