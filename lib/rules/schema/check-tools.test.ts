import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { parseTyped } from "@/lib/json/source";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { KNOWN_PROVIDERS } from "./audience";
import { checkDefinitions, checkTools } from "./check-tools";
import { ANTHROPIC, GEMINI, OPENAI, objectOf, queryOf, SEARCH, strictQueryOf, TEXT, toolWith } from "./examples";

const check = ({ tools, target = {}, isSent = false }) =>
  checkTools({ tools: parseTyped(JSON.stringify(tools)).source.items, target, isSent });
const gist = (example) => check(example).map(({ severity, rule }) => `${severity} ${rule.replace("schema/", "")}`);
const fixed = (example) => JSON.parse(applyEdits(JSON.stringify(example.tools[0]), check(example)[0].fix.edits));

const EVERY_TARGET = [undefined, ...WIRE_IDS].flatMap((wire) =>
  [undefined, ...Object.keys(KNOWN_PROVIDERS)].map((provider) => ({ wire, provider })),
);

test("the first visit's tool raises nothing for anyone", () => {
  const texts = exampleSession().tools.map(({ definition }) => definition);
  expect(EVERY_TARGET.flatMap((target) => checkDefinitions({ texts, target })[0].findings)).toEqual([]);
});

test("names and values that look like keywords are not taken for them", () => {
  const names = ["type", "required", "properties", "items", "oneOf", "pattern", "minimum", "constructor", "__proto__"];
  const lookalike = { type: "str", required: true, $ref: "#/nowhere", pattern: "(" };
  const parameters = objectOf(Object.fromEntries(names.map((name) => [name, TEXT])));
  expect(
    EVERY_TARGET.flatMap((target) => gist(toolWith({ strict: true, parameters }, { ...target, provider: "openai" }))),
  ).toEqual([]);
  expect(gist(toolWith({ parameters: objectOf({ $ref: TEXT }) }, OPENAI))).toEqual([]);
  expect(gist(queryOf({ enum: [lookalike], default: lookalike, examples: [lookalike], const: lookalike }))).toEqual([]);
});

test("a fault is found under every keyword that holds schemas", () => {
  const bad = { type: "str" };
  const query = { anyOf: [bad], not: bad, prefixItems: [bad], additionalProperties: bad, $defs: { a: bad } };
  expect(check(queryOf(query)).map(({ path }) => path.slice(3).join("/"))).toEqual([
    "anyOf/0/type",
    "not/type",
    "prefixItems/0/type",
    "additionalProperties/type",
    "$defs/a/type",
  ]);
});

describe("how grave a refusal is depends on who is known to get the tool", () => {
  test.each([
    [OPENAI, ["error tool-name"]],
    [{ wire: "openai-responses" }, ["error tool-name"]],
    [{ wire: "openai-responses", model: "grok-4" }, ["warning tool-name"]],
    [{ wire: "openai-chat", model: "gpt-4.1" }, ["error tool-name"]],
    [{ wire: "openai-chat", model: "gpt-oss-20b" }, ["warning tool-name"]],
    [{ wire: "openai-chat", provider: "custom" }, ["warning tool-name"]],
    [{ wire: "openai-chat", provider: "openrouter", model: "openai/gpt-5.5" }, ["warning tool-name"]],
    [{ wire: "openai-chat", provider: "vllm" }, []],
    [{ wire: "anthropic" }, ["warning tool-name"]],
    [{ wire: "gemini" }, []],
    [{}, ["warning tool-name"]],
  ])("a dot in a name, for %j", (target, expected) => {
    expect(gist(toolWith({ name: "docs.search" }, target))).toEqual(expected);
  });

  test("with no format, the message says who would refuse and how that is known", () => {
    expect(check(toolWith({ name: "docs.search" }))[0].message).toContain(
      "OpenAI refuses that, and Anthropic is reported to refuse that; who serves the model is not known",
    );
  });

  test("a model's name makes only strict mode's basic demands an error", () => {
    const target = { wire: "openai-chat", model: "gpt-4.1" };
    expect(gist(strictQueryOf({ type: "object", properties: {} }, target))).toEqual(["error strict-open-object"]);
    expect(gist(strictQueryOf({ oneOf: [TEXT] }, target))).toEqual(["warning strict-keyword"]);
  });

  test("what is known at second hand is marked", () => {
    const [finding] = check(queryOf({ type: "array" }, OPENAI));
    expect(finding).toMatchObject({ severity: "warning", effect: "rejected", isSecondHand: true });
  });
});

describe("a tool that is still to be respelled is judged as it would be sent", () => {
  const inDialect = { type: "OBJECT", properties: { ids: { type: "ARRAY", min_items: "1" } }, required: ["ids"] };

  test("Gemini's dialect goes to others as JSON Schema", () => {
    expect(gist(toolWith({ parameters: inDialect }, OPENAI))).toEqual(["warning array-without-items"]);
  });

  test("the dialect is an error where it was sent to others", () => {
    const tool = { name: SEARCH.name, description: SEARCH.description, input_schema: inDialect };
    expect(gist({ tools: [tool], target: ANTHROPIC, isSent: true })).toEqual(["error unknown-type"]);
  });

  test("JSON Schema goes to Gemini in the field that takes it", () => {
    expect(gist(toolWith({}, GEMINI))).toEqual([]);
    expect(gist({ ...toolWith({}, GEMINI), isSent: true })).toEqual(["error gemini-subset"]);
  });
});

test.each([
  ["str", TEXT],
  ["List[Dict[str, Any]]", { type: "array", items: { type: "object" } }],
  ["typing.Optional[list[int]]", { type: ["array", "null"], items: { type: "integer" } }],
  ["int | None", { type: ["integer", "null"] }],
  ["<class 'bool'>", { type: "boolean" }],
  ["number[]", { type: "array", items: { type: "number" } }],
  ["strng", TEXT],
  ["Any", {}],
])("the type %s is respelled", (type, query) => {
  expect(fixed(queryOf({ type })).parameters.properties.query).toEqual(query);
});

test.each(["Address", "Literal['a']", "constructor", ""])("the type %j gets no guess", (type) => {
  expect(check(queryOf({ type }))).toMatchObject([{ rule: "schema/unknown-type", fix: undefined }]);
});

test("making a property required for strict mode keeps it optional in effect", () => {
  const properties = { sort: { ...TEXT, enum: ["new"] }, note: { type: ["string", "null"] } };
  const parameters = { ...objectOf(properties), required: [] };
  expect(fixed(toolWith({ strict: true, parameters }, OPENAI)).parameters).toEqual(
    objectOf({ ...properties, sort: { type: ["string", "null"], enum: ["new", null] } }),
  );
});

test.each([
  ["#/$defs/a~1b", { "a/b": TEXT }],
  ["#/$defs/Page%5Bint%5D", { "Page[int]": TEXT }],
  ["#query", { a: { ...TEXT, $anchor: "query" } }],
  ["urn:query", { a: { ...TEXT, $id: "urn:query" } }],
  ["#/$defs/a/anyOf/0", { a: { anyOf: [TEXT] } }],
])("the reference %s is followed", ($ref, $defs) => {
  expect(gist(toolWith({ parameters: { ...objectOf({ query: { $ref } }), $defs } }))).toEqual([]);
});

test("a long chain of references is recursion only if it closes", () => {
  const chainTo = (last) => {
    const links = Array.from({ length: 12_000 }, (_, link) => [link, { $ref: `#/$defs/${link + 1}` }]);
    const $defs = { ...Object.fromEntries(links), 12000: last };
    return toolWith({ strict: true, parameters: { ...objectOf({ a: { $ref: "#/$defs/0" } }), $defs } }, ANTHROPIC);
  };
  expect(gist(chainTo(TEXT))).toEqual([]);
  expect(gist(chainTo({ $ref: "#/$defs/7" }))).toEqual(["error strict-recursion"]);
});

test("strict mode's cap on depth counts objects", () => {
  const nested = (levels) => (levels === 0 ? TEXT : objectOf({ inner: nested(levels - 1) }));
  expect(gist(strictQueryOf(nested(9), OPENAI))).not.toContain("error strict-size");
  expect(gist(strictQueryOf(nested(10), OPENAI))).toContain("error strict-size");
});

test("a fault in the result's schema is a warning, with its place", () => {
  expect(check(toolWith({ outputSchema: { type: "dict" } }))).toMatchObject([
    { severity: "warning", path: ["outputSchema", "type"], effect: undefined },
  ]);
});

test("twins are found far apart in a long list, and a finding about the list has no tool", () => {
  const tools = Array.from({ length: 3000 }, (_, n) => ({
    name: `get_${n}`,
    description: `Read record ${n} of the ledger.`,
  }));
  tools.push({ name: "twin", description: "Reads record 5 of a ledger" });
  expect(check({ tools, target: OPENAI }).map(({ rule, tool }) => [rule, tool])).toEqual([
    ["schema/too-many-tools", undefined],
    ["schema/alike", 3000],
  ]);
});

test("text that is not JSON, or not an object, is unreadable", () => {
  const checked = checkDefinitions({ texts: ['{"name": ', "[]", '{"function": {"name": 1}}'], target: {} });
  expect(checked.map(({ findings }) => findings.map(({ rule, path }) => [rule, path]))).toEqual([
    [["schema/unreadable", undefined]],
    [["schema/unreadable", []]],
    [["schema/unreadable", ["function", "name"]]],
  ]);
});
