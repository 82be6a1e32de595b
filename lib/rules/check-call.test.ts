import { expect, test } from "vitest";
import { checkCall } from "./check-call";

const check = (schema, argumentsText, call = {}) =>
  checkCall({
    call: { kind: "call", name: "t", argumentsText, ...call },
    tool: { parameters: JSON.stringify(schema) },
    offeredNames: [],
  });

const SEARCH = {
  type: "object",
  properties: {
    query: { type: "string", minLength: 1 },
    limit: { type: "integer", minimum: 1, maximum: 10 },
    "a/b": { type: "boolean" },
    stops: { type: "array", maxItems: 2, items: { $ref: "#/$defs/Stop" } },
    home: { anyOf: [{ $ref: "#/$defs/Stop" }, { type: "null" }] },
    when: { type: "string", format: "date" },
  },
  required: ["query"],
  additionalProperties: false,
  $defs: { Stop: { type: "object", properties: { city: { type: "string" } }, required: ["city"] } },
};

test.each([
  ['{"query":"a","limit":"3"}', '`limit` must be an integer from 1 to 10. The model wrote the string "3".'],
  [
    '{"query":"a","limit":9007199254740993}',
    "`limit` must be an integer from 1 to 10. The model wrote the number 9007199254740993.",
  ],
  ['{"query":""}', '`query` must be a string of at least 1 character. The model wrote the string "".'],
  ["{}", "`query` is required and must be a string of at least 1 character. The model left it out."],
  ['{"query":"a","a/b":null}', '`["a/b"]` must be a boolean. The model wrote null.'],
  [
    '{"query":"a","stops":[{"city":"x"},{"city":1}]}',
    "`stops[1].city` must be a string. The model wrote the number 1.",
  ],
  ['{"query":"a","home":{}}', "`home.city` is required and must be a string. The model left it out."],
  ['{"query":"a","home":"Oslo"}', '`home` must be an object or null. The model wrote the string "Oslo".'],
  ['"{}"', 'The arguments must be an object. The model wrote the string "{}".'],
])("%s", (text, problem) => {
  expect(check(SEARCH, text)).toEqual({ json: "pass", tool: "pass", schema: "fail", problems: [problem] });
});

test.each(["extra", "_id", "constructor", "__proto__"])("the undeclared key %s is refused", (key) => {
  const { problems } = check(SEARCH, `{"query":"a","${key}":1}`);
  expect(problems).toEqual([expect.stringContaining(`\`${key}\` must be left out: the schema allows only \`query\``)]);
});

test("a valid call passes, and format is not asserted", () => {
  const verdict = check(SEARCH, '{"query":"a","limit":3.0,"home":null,"when":"soon"}');
  expect(verdict).toEqual({ json: "pass", tool: "pass", schema: "pass", problems: [] });
});

test("empty arguments fail only where the format wants {}", () => {
  expect(check({}, "")).toMatchObject({ json: "fail", schema: "unchecked" });
  expect(check({}, "", { emptyMeansNoArguments: true })).toMatchObject({ json: "pass", schema: "pass" });
});

test.each([
  [{ properties: { a: { type: "str" } } }, "str"],
  [{ properties: { a: { $ref: "#/$defs/Gone" } } }, "points at nothing"],
  [{ $ref: "#" }, "refers to itself"],
])("a faulty schema passes nothing: %j", (schema, cause) => {
  expect(check(schema, '{"a":1}')).toMatchObject({ schema: "unchecked", problems: [expect.stringContaining(cause)] });
});

test("a pattern that is legal in Python and in plain JavaScript is applied", () => {
  const schema = { properties: { a: { pattern: "^\\d+\\-\\w\\_$" }, b: { pattern: "^\\p{L}+$" } } };
  expect(check(schema, '{"a":"1-x_","b":"é"}').schema).toBe("pass");
  expect(check(schema, '{"a":"1x_"}').schema).toBe("fail");
});
