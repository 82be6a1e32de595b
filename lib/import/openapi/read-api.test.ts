import { describe, expect, test } from "vitest";
import { evaluateMock } from "@/lib/loop/mocks/evaluate";
import { describing, firstTool, json, object, ref, toolOf } from "./descriptions.testing";
import { readApi } from "./read-api";

const TEXT = { type: "string" };
const NUMBER = { type: "integer" };
const parameter = (name, place = "query", more = {}) => ({ name, in: place, schema: TEXT, ...more });

describe("operations", () => {
  test("each gets a unique, legal name, and an operationId goes first", () => {
    const { tools } = readApi(
      describing({
        "/docks": { get: {}, put: { operationId: "get_docks" }, post: { operationId: "docks/add one" } },
        "/docks/{id}.json": { get: { operationId: "取得" }, delete: { operationId: "get_docks" } },
      }),
    );
    expect(tools.map(({ name }) => name)).toEqual([
      "get_docks_3",
      "get_docks",
      "docks_add_one",
      "get_docks_id_json",
      "get_docks_2",
    ]);
    expect(tools[2].notes[0].message).toContain("`docks/add one` is named `docks_add_one`");
  });

  test.each([
    [{ summary: "Add a dock", description: "It opens at once." }, "Add a dock\n\nIt opens at once."],
    [{ summary: "Add a dock.", description: "Add a dock to the map." }, "Add a dock to the map."],
    [{ deprecated: true }, "Deprecated. POST /docks"],
  ])("the description of %j", (operation, expected) => {
    expect(toolOf(operation).description).toBe(expected);
  });

  test("references to path items, parameters, bodies, responses and examples are followed", () => {
    const post = {
      parameters: [{ ...ref("Q", "parameters"), description: "Beside." }],
      requestBody: ref("B", "requestBodies"),
      responses: { 201: ref("R", "responses") },
    };
    const text = describing(
      { "/docks": ref("Docks", "pathItems") },
      {
        pathItems: { Docks: { post } },
        parameters: { Q: ref("Query", "parameters"), Query: parameter("q") },
        requestBodies: { B: json(object({ size: NUMBER })) },
        responses: { R: json(NUMBER, { examples: { one: ref("One", "examples") } }) },
        examples: { One: { value: 1 } },
      },
    );
    expect(firstTool(text)).toMatchObject({
      parameters: object({ q: { ...TEXT, description: "Beside." }, size: NUMBER }),
      outputSchema: NUMBER,
      mock: { kind: "fixed", text: "1" },
    });
    expect(readApi(text).tools[0].path).toEqual(["components", "pathItems", "Docks", "post"]);
  });

  test("what is external or malformed is reported, and the rest is imported", () => {
    const get = { parameters: [{ $ref: "https://docks.example/p.json" }, { name: "lost" }, parameter("q")] };
    const api = readApi(describing({ "/a": { $ref: "a.yaml" }, "/b": { get, gte: {}, put: null } }));
    expect(api.notes.map(({ kind, path }) => `${kind} ${path[1]}`)).toEqual([
      "reference /a",
      "left-out /b",
      "left-out /b",
    ]);
    expect(api.tools.map(({ notes }) => notes.map(({ kind }) => kind))).toEqual([["reference", "left-out"]]);
    expect(JSON.parse(api.tools[0].definition).parameters).toEqual(object({ q: TEXT }, { required: [] }));
  });
});

describe("parameters", () => {
  test("those of the path and the operation become one object, and the operation's win", () => {
    const own = [
      parameter("limit", "query", { schema: NUMBER, required: true }),
      parameter("theme", "cookie"),
      { name: "near", in: "query", ...json(object({ x: NUMBER })) },
    ];
    const item = { parameters: [parameter("limit"), parameter("id", "path")], get: { parameters: own } };
    const { parameters, notes } = firstTool(describing({ "/{city}/docks/{id}": item }));
    const properties = { id: TEXT, city: TEXT, limit: NUMBER, near: object({ x: NUMBER }), theme: TEXT };
    expect(parameters).toEqual(object(properties, { required: ["id", "city", "limit"] }));
    expect(notes).toContain("`{city}` and no parameter");
  });

  test("a name that is repeated or that a provider refuses is changed", () => {
    const tool = toolOf({
      parameters: [
        parameter("id", "header"),
        parameter("id"),
        parameter("filter[state]"),
        parameter("$top"),
        parameter("top"),
      ],
    });
    expect(Object.keys(tool.parameters.properties)).toEqual(["id", "filter_state", "query_top", "top", "header_id"]);
    expect(tool.notes).toContain("The header parameter `id` is named `header_id`.");
  });

  test("credentials are left out", () => {
    const names = ["Authorization", "x-dock-pass", "X-API-Key", "Content-Type", "Idempotency-Key"];
    const securitySchemes = { pass: { type: "apiKey", in: "header", name: "X-Dock-Pass" } };
    const tool = toolOf({ parameters: names.map((name) => parameter(name, "header")) }, { securitySchemes });
    expect(Object.keys(tool.parameters.properties)).toEqual(["Idempotency-Key"]);
    expect(tool.notes.split("\n")).toHaveLength(4);
  });
});

describe("the body", () => {
  const DOCK = object({ street: TEXT }, { required: ["street"] });

  test.each([
    "application/json; charset=utf-8",
    "application/merge-patch+json",
    "application/x-www-form-urlencoded",
    "multipart/form-data",
  ])("in %s stands beside the parameters", (type) => {
    const content = {
      "application/xml": { schema: TEXT },
      [type]: { schema: { allOf: [DOCK, object({ size: NUMBER })] } },
    };
    const { parameters } = toolOf({ parameters: [parameter("q")], requestBody: { required: true, content } });
    expect(parameters).toEqual(object({ q: TEXT, street: TEXT, size: NUMBER }, { required: ["street"] }));
  });

  test.each([
    ["a list", { type: "array", items: TEXT }, true],
    ["a union", { oneOf: [DOCK, TEXT] }, true],
    ["a map", { type: "object", additionalProperties: NUMBER }, true],
    ["an object that shares a name with a parameter", object({ q: NUMBER }), true],
    ["an object with a name that a provider refuses", object({ "@type": TEXT }), true],
    ["an optional object with required properties", DOCK, false],
  ])("that is %s has a property to itself", (_, schema, required) => {
    const tool = toolOf({ parameters: [parameter("q")], requestBody: { required, ...json(schema) } });
    expect(tool.parameters).toEqual(object({ q: TEXT, body: schema }, { required: required ? ["body"] : [] }));
    expect(tool.notes).toContain("The body is under `body`");
  });

  test("makes way for a parameter named body", () => {
    const { parameters } = toolOf({ parameters: [parameter("body")], requestBody: { content: { "text/plain": {} } } });
    expect(parameters.properties).toEqual({ body: TEXT, request_body: TEXT });
  });

  test("that holds itself is still at the root", () => {
    const schemas = { Tree: object({ children: { type: "array", items: ref("Tree") } }) };
    const tree = object({ children: { type: "array", items: { $ref: "#/$defs/Tree" } } });
    expect(toolOf({ requestBody: json(ref("Tree")) }, { schemas }).parameters).toEqual({
      ...tree,
      required: [],
      $defs: { Tree: tree },
    });
  });
});

describe("the mock", () => {
  const COUNT = object({ bikes: NUMBER }, { required: ["bikes"] });
  async function answerTo(responses) {
    const { mock, outputSchema, notes } = toolOf({ responses });
    const outcome = await evaluateMock({
      mock,
      outputSchema: JSON.stringify(outputSchema),
      argumentsText: "{}",
      earlierCalls: 0,
    });
    return { text: outcome.content.text, outputSchema, notes };
  }

  test.each([
    [{ example: { bikes: 4 } }],
    [{ example: '{"bikes": 4}' }],
    [{ examples: { bad: { value: {} }, good: { value: { bikes: 4 } } } }],
  ])("is the example that fits, in %j", async (examples) => {
    const { text } = await answerTo({ default: json(TEXT), 204: {}, "2XX": json(COUNT, examples) });
    expect(JSON.parse(text)).toEqual({ bikes: 4 });
  });

  test("makes up data when the example does not fit", async () => {
    const { text, notes } = await answerTo({ 200: json(COUNT, { example: { bikes: "four" } }) });
    expect(JSON.parse(text)).toMatchObject({ bikes: expect.any(Number) });
    expect(notes).toContain("does not fit");
  });

  test("is an example that only an overlap in a oneOf refuses, which is then anyOf", async () => {
    const branches = [object({ a: TEXT }), object({ b: TEXT })];
    const schema = { type: "array", items: { oneOf: branches } };
    const { text, outputSchema } = await answerTo({ 200: json(schema, { example: [{ a: "x" }] }) });
    expect([JSON.parse(text), outputSchema.items]).toEqual([[{ a: "x" }], { anyOf: branches }]);
  });

  test("is the example when the schema is faulty", async () => {
    const { text } = await answerTo({ 200: json({ type: "int" }, { example: 4 }) });
    expect(text).toBe("4");
  });

  test("gives the status of an empty response, and never an error's schema", async () => {
    const { text, outputSchema } = await answerTo({ 204: { description: "Deleted" }, default: json(COUNT) });
    expect([JSON.parse(text), outputSchema]).toEqual([{ status: 204, description: "Deleted" }, undefined]);
  });

  test("gives a text's example as it is", async () => {
    const { text } = await answerTo({ 200: { content: { "text/csv": { schema: TEXT, example: "a,b" } } } });
    expect(text).toBe("a,b");
  });
});
