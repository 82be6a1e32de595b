import { describe, expect, test } from "vitest";
import { applyEdits } from "@/lib/json/edit";
import { checkCall } from "./check-call";
import { hasFailed } from "./verdict";

const check = (schema, argumentsText, { coerces = false, ...call } = {}) =>
  checkCall({
    call: { kind: "call", name: "t", argumentsText, ...call },
    tool: { parameters: JSON.stringify(schema) },
    offeredNames: ["t"],
    coerces,
  });
const coerced = (schema, text) => check(schema, text, { coerces: true });
const messages = ({ findings }) => findings.map(({ message }) => message);
const summary = ({ findings }) => findings.map(({ severity, rule, path }) => `${severity} ${rule} ${path?.join(".")}`);
const withA = (a) => ({ type: "object", properties: { a } });

const SEARCH = {
  type: "object",
  properties: {
    query: { type: "string", pattern: "\\S" },
    limit: { type: "integer", minimum: 1, maximum: 10 },
    "a/b": { type: "boolean" },
    stops: { type: "array", maxItems: 2, items: { $ref: "#/$defs/Stop" } },
    home: { anyOf: [{ $ref: "#/$defs/Stop" }, { type: "null" }] },
    when: { type: "string", format: "date" },
  },
  required: ["query"],
  additionalProperties: false,
  $defs: {
    Stop: { type: "object", properties: { city: { type: "string" }, nights: { type: "integer" } }, required: ["city"] },
  },
};

describe("strict validation", () => {
  test.each([
    ['{"query":"a","limit":"a few"}', '`limit` must be an integer from 1 to 10. The model wrote the string "a few".'],
    [
      '{"query":"a","limit":"3"}',
      '`limit` must be an integer from 1 to 10. The model wrote the string "3". A client that coerces would convert it to `3`.',
    ],
    ['{"query":"a","limit":"100"}', '`limit` must be an integer from 1 to 10. The model wrote the string "100".'],
    ['{"query":" "}', '`query` must be a string that is not blank. The model wrote the string " ".'],
    ["{}", "`query` is required and must be a string that is not blank. The model left it out."],
    [
      '{"query":"a","a/b":null}',
      '`["a/b"]` must be a boolean. The model wrote null. A client that coerces would leave it out.',
    ],
    ['{"query":"a","stops":[{"city":"x"},{"city":null}]}', "`stops[1].city` must be a string. The model wrote null."],
    ['{"query":"a","home":{}}', "`home.city` is required and must be a string. The model left it out."],
    ['{"query":"a","home":"Oslo"}', '`home` must be an object or null. The model wrote the string "Oslo".'],
    ['"a"', 'The arguments must be an object. The model wrote the string "a".'],
  ])("%s", (text, message) => {
    const verdict = check(SEARCH, text);
    expect(verdict).toMatchObject({ json: "pass", tool: "pass", schema: "fail", conversions: [] });
    expect(messages(verdict)).toEqual([message]);
  });

  test("a valid call passes, and a missed format only warns", () => {
    const verdict = check(SEARCH, '{"query":"a","limit":3.0,"home":null,"when":"soon"}');
    expect(verdict).toMatchObject({
      json: "pass",
      tool: "pass",
      schema: "pass",
      findings: [{ rule: "arguments/format", severity: "warning" }],
    });
  });

  test("empty arguments fail only where the format wants {}", () => {
    expect(check({}, "")).toMatchObject({ json: "fail", schema: "unchecked" });
    expect(check({}, "", { emptyMeansNoArguments: true })).toMatchObject({
      json: "pass",
      schema: "pass",
      findings: [],
    });
  });

  test("when the offered tools are not known, only what needs no schema is checked", () => {
    const alone = (argumentsText) => checkCall({ call: { kind: "call", name: "t", argumentsText }, coerces: false });
    expect(alone('{"a":1}')).toMatchObject({ json: "pass", tool: "unchecked", schema: "unchecked", findings: [] });
    expect(summary(alone('{"a":1,"a":2}'))).toEqual(["warning arguments/duplicate-key a"]);
    expect(alone('{"a":')).toMatchObject({ json: "fail", findings: [{ rule: "arguments/truncated" }] });
  });

  test("text cut at any point is truncated", () => {
    const text = '{"query": "a\\n\\u00e9}", "stops": [{"nights": -1.5e3}], "a/b": false, "home": null}';
    for (let end = 1; end < text.length; end++) {
      expect(check(SEARCH, text.slice(0, end)).findings, text.slice(0, end)).toMatchObject([
        { rule: "arguments/truncated" },
      ]);
    }
  });

  test.each([
    [withA({ type: "str" }), "str"],
    [withA({ $ref: "#/$defs/Gone" }), "points at nothing"],
    [{ $ref: "#" }, "refers to itself"],
  ])("a faulty schema passes nothing: %j", (schema, cause) => {
    const findings = [{ rule: "arguments/unchecked", message: expect.stringContaining(cause) }];
    expect(check(schema, '{"a":1}')).toMatchObject({ schema: "unchecked", findings });
  });

  test("a pattern that is legal in Python and in plain JavaScript is applied", () => {
    const schema = { properties: { a: { pattern: "^\\d+\\-\\w\\_$" }, b: { pattern: "^\\p{L}+$" } } };
    expect(check(schema, '{"a":"1-x_","b":"é"}').schema).toBe("pass");
    expect(check(schema, '{"a":"1x_"}').schema).toBe("fail");
  });

  test("items are unique by value, whatever the order of their keys", () => {
    const schema = withA({ type: "array", uniqueItems: true });
    expect(summary(check(schema, '{"a":[1,"1",{"x":1,"y":2},{"y":2,"x":1}]}'))).toEqual([
      "error arguments/schema-violation a.3",
    ]);
  });

  test("findings are capped, and conversions are not", () => {
    const schema = withA({ type: "array", items: { type: "integer" } });
    const text = JSON.stringify({ a: Array(500).fill("1") });
    expect(check(schema, text).findings).toHaveLength(21);
    expect(coerced(schema, text).conversions).toHaveLength(500);
    expect(hasFailed(coerced(schema, text))).toBe(false);
  });
});

describe("undeclared parameters", () => {
  test.each(["extra", "_id", "constructor", "__proto__"])("%s is refused by a closed schema", (key) => {
    const verdict = check(SEARCH, `{"query":"a","${key}":1}`);
    expect(summary(verdict)).toEqual([`error arguments/undeclared ${key}`]);
    expect(verdict.feedback).toContain(`\`${key}\` must be left out: the schema allows only \`query\``);
  });

  test("one that the schema allows is a warning", () => {
    const verdict = check(SEARCH, '{"query":"a","home":{"city":"x","Nights":1}}');
    expect(verdict).toMatchObject({ schema: "pass", feedback: undefined });
    expect(summary(verdict)).toEqual(["warning arguments/undeclared home.Nights"]);
    expect(messages(verdict)[0]).toContain("nearest declared name is `nights`");
    expect(summary(check({ type: "object", properties: {} }, '{"a":1}'))).toEqual(["warning arguments/undeclared a"]);
  });

  test.each([
    [{ type: "object" }],
    [{ type: "object", properties: {} }],
    [{ properties: { b: {} }, additionalProperties: { type: "integer" } }],
    [{ properties: { b: {} }, patternProperties: { "^x": {} } }],
    [{ allOf: [{ properties: { b: {} } }, { properties: { x: {} } }] }],
    [{ anyOf: [{ properties: { b: {} } }, { type: "object" }] }],
    [{ properties: { b: {} }, required: ["x"] }],
  ])("%j takes the key", (a) => {
    expect(check(withA(a), '{"a":{"x":1}}').findings).toEqual([]);
  });
});

describe("coercion", () => {
  test.each([
    [{ type: "integer" }, '"3"', "3"],
    [{ type: "integer" }, '"-9007199254740993"', "-9007199254740993"],
    [{ type: "number" }, '"3.50"', "3.50"],
    [{ type: ["boolean", "null"] }, '"true"', "true"],
    [{ enum: [1, 2] }, '"2"', "2"],
    [{ anyOf: [{ const: "auto" }, { type: "integer" }] }, '"3"', "3"],
    [{ type: "array", items: { type: "integer" } }, '"[1, \\"2\\"]"', "[1, 2]"],
    [{ type: "string" }, "7.0", '"7.0"'],
    [{ type: "string" }, "false", '"false"'],
  ])("%j takes %s as %s", (a, from, to) => {
    const verdict = coerced(withA(a), ` { "a" : ${from} } `);
    expect(verdict).toMatchObject({ schema: "pass", converted: ` { "a" : ${to} } `, feedback: undefined });
    expect(verdict.findings.map(({ severity }) => severity)).not.toContain("error");
  });

  test.each(['"a few"', '""', '"3.5"', '"0x10"', '"007"', '" 3"', '"1e999"', '"[3]"', "true", '"9007199254740993.5"'])(
    "%s is no integer",
    (value) => {
      expect(coerced(withA({ type: "integer" }), `{"a":${value}}`)).toMatchObject({ schema: "fail", conversions: [] });
    },
  );

  test.each([
    [{ type: ["integer", "string"] }, '"3"'],
    [{ anyOf: [{ properties: { x: { type: "integer" } } }, { properties: { y: {} } }] }, '{"x":"3"}'],
  ])("what %j accepts stays, even in a call that fails", (a, value) => {
    expect(coerced({ ...withA(a), required: ["b"] }, `{"a":${value}}`).conversions).toEqual([]);
  });

  test("a tagged union converts by the branch that was meant", () => {
    const branch = (kind, type) => ({ type: "object", properties: { kind: { const: kind }, x: { type } } });
    const schema = withA({ oneOf: [branch("name", "string"), branch("count", "integer")] });
    expect(coerced(schema, '{"a":{"kind":"count","x":"3"}}').converted).toBe('{"a":{"kind":"count","x":3}}');
  });

  test.each([
    ['{"limit":null, "query":"a"}', '{"query":"a"}'],
    ['{"query":"a", "limit":null, "when":null}', '{"query":"a"}'],
    ['{"when":null,"query":"a","limit":null,"home":null}', '{"query":"a","home":null}'],
  ])("nulls leave %s", (text, converted) => {
    expect(coerced(SEARCH, text)).toMatchObject({ schema: "pass", converted });
  });

  test("every conversion is listed, outer ones first", () => {
    const verdict = coerced(SEARCH, '{"query":"a","home":"{\\"city\\":1,\\"nights\\":null}"}');
    expect(verdict.converted).toBe('{"query":"a","home":{"city":"1"}}');
    expect(verdict.conversions).toMatchObject([
      { path: ["home"], to: '{"city":1,"nights":null}' },
      { path: ["home", "city"], from: "1", to: '"1"' },
      { path: ["home", "nights"], from: "null", to: undefined },
    ]);
  });

  test("a converted value can still fail, once", () => {
    const verdict = coerced(SEARCH, '{"query":"a","limit":"100"}');
    expect(verdict).toMatchObject({ schema: "fail", conversions: [{ path: ["limit"], from: '"100"', to: "100" }] });
    expect(messages(verdict)).toEqual([
      '`limit` must be an integer from 1 to 10. The model wrote the string "100", which converts to 100.',
    ]);
  });

  test.each(['{"query":"a"', '"{\\"query\\":\\"a\\"}"'])("%s is not repaired", (text) => {
    expect(coerced(SEARCH, text)).toEqual(check(SEARCH, text));
  });
});

describe("fixes", () => {
  test.each([
    ['{ "query": "a", "limit": "3" }', '{ "query": "a", "limit": 3 }'],
    ['{"query":1984}', '{"query":"1984"}'],
    ['{"query":"a","a/b":"False"}', '{"query":"a","a/b":false}'],
    ['{"query":"a","stops":"[{\\"city\\":\\"x\\"}]"}', '{"query":"a","stops":[{"city":"x"}]}'],
    ['{"query":"a","limit":null}', '{"query":"a"}'],
    ['{"qeury":"a"}', '{"query":"a"}'],
  ])("%s becomes %s", (text, mended) => {
    expect(applyEdits(text, check(SEARCH, text).findings[0].fix.edits)).toBe(mended);
    expect(check(SEARCH, mended).findings).toEqual([]);
  });

  test.each([
    ["", "{}"],
    [JSON.stringify(JSON.stringify('{"limit":3.0}')), '{"limit":3.0}'],
  ])("%j is replaced whole", (text, json) => {
    expect(check(SEARCH, text).findings[0].fix.edits).toEqual([{ op: "set", path: [], json }]);
  });

  test.each(['{"query":"a","limit":"100"}', '{"qeury":"a","Query":"b"}', '{"query":"a'])("%s has none", (text) => {
    expect(check(SEARCH, text).findings.map(({ fix }) => fix)).not.toContainEqual(expect.anything());
  });
});

describe("feedback", () => {
  test("speaks to the model, a line for each cause", () => {
    expect(check({ ...SEARCH, additionalProperties: true }, '{"Query":"a","limit":"3"}').feedback.split("\n")).toEqual([
      "`Query` is not a declared parameter. Did you mean `query`, which is required and must be a string that is not blank?",
      '`limit` must be an integer from 1 to 10. You wrote the string "3". Write it without quotes.',
    ]);
  });

  test.each([
    ["get_wether", "get_weather"],
    ["getWeather", "get_weather"],
    ["functions.get_time", "get_time"],
    ["weather", "get_weather"],
    ["send_email", undefined],
  ])("names the tool nearest to %s", (name, nearest) => {
    const call = { kind: "call", name, argumentsText: "{}" };
    const { feedback } = checkCall({ call, offeredNames: ["get_time", "get_weather"], coerces: false });
    expect(/Did you mean `(.+?)`/.exec(feedback)?.[1]).toBe(nearest);
    expect(feedback).toContain("You can call `get_time` and `get_weather`.");
  });
});
