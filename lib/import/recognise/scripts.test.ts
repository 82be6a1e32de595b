import { expect, test } from "vitest";
import { readPaste } from "../text/read-paste";
import { recognise } from "./recognise";
import { ASSISTANT, bodyIn, ERROR, exchangeIn, REQUEST, RESULT, USER } from "./samples.testing";

const [ASKED, TOOLS] = [JSON.stringify(USER), JSON.stringify(REQUEST.tools)];
const history = (id, serialise) => `[${ASKED},
  {"role": "assistant", "content": null, "tool_calls": [
    {"id": ${id}, "type": "function", "function": {"name": "weather", "arguments": ${serialise}({"city": "Oslo"})}}]},
  {"role": "tool", "tool_call_id": ${id}, "content": result}]`;
const SENT = { model: "gpt-4o", messages: [USER, ASSISTANT, { ...RESULT, content: '{"rain":true}' }] };
const FETCH = `const model = "gpt-4o";\nconst id = 'call_1';\nconst result = JSON.stringify({ rain: true }, null, 2);
  return fetch("https://api.openai.com/v1/chat/completions", {
    headers: { Authorization: "Bearer " + key },
    body: JSON.stringify({ model, messages: ${history("id", "JSON.stringify")} }),
  });`;
const PYTHON = `MODEL = "old"\nMODEL = ("gpt-"\n  "4o")  # new\nid = "call_1"\nresult = json.dumps({"rain": True}, indent=2)
c.create(\n  # why\n  model = MODEL, extra_headers=own(), messages=${history("id", "json.dumps")})`;

test.each([FETCH, PYTHON])("serialised literals and earlier scalars are read, and can be edited (%#)", (script) => {
  expect(bodyIn(script)).toEqual(SENT);
  const edit = { op: "set", path: ["messages", 0, "content"], json: '"Hi"' };
  expect(exchangeIn(script).request.edited([edit])).toBe(script.replace(USER.content, "Hi"));
});

test("a list may go into several requests", () => {
  const request = `c.create(model="gpt-4o", messages=[${ASKED}], tools=tools)\n`;
  const { exchanges } = recognise(`tools = ${TOOLS}\n${request}${request}`);
  expect(exchanges.map(({ request }) => JSON.parse(request.body.compact))).toEqual([REQUEST, REQUEST]);
});

test.each([
  [`tools = ${TOOLS}\nc.create(model=os.environ["M"], messages=[], tools=tools)`, "`os.environ"],
  [`const tools = ${TOOLS};\nreturn c.messages.create({ model: "m", messages: past, tools });`, "`past`"],
  [`tools = ${TOOLS}\nc.create(**base, messages=[${ASKED}])`, "`**base`"],
  [`m = [${ASKED}]\nm.append(${ASKED})\nc.create(model="m", messages=m)`, "`m`"],
  [`m = [${ASKED}]\nm = trim(m)\nc.create(model="m", messages=m)`, "`m`"],
  [`name = "a" + suffix\nc.create(model=name, messages=[${ASKED}])`, "`name`"],
  [`c.create({ model: "m", messages: JSON.stringify([], hide) })`, "`JSON.stringify"],
  [`x = {'a': ${"json.dumps(".repeat(40)}'a'${")".repeat(40)}}`, "`json.dumps"],
])("a request that needs evaluating is refused (%#)", (script, code) => {
  expect(() => recognise(script)).toThrow(code);
});

test("names cannot make the data outgrow the text", () => {
  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1} = {'l': a${n}, 'r': a${n}}`);
  expect(() => readPaste(`a0 = 1\n${doubling.join("\n")}`)).toThrow("is code");
});

test("beside its error, a request that was not read is named, unless a traceback shows it", () => {
  const request = "r = c.create(model=name, messages=m)";
  const error = `BadRequestError: Error code: 400 - ${JSON.stringify(ERROR)}`;
  const found = recognise(`m.append(${JSON.stringify(RESULT)})\n${request}\n${error}`);
  expect(found.exchanges.map(({ format }) => format)).toEqual(["error"]);
  expect(found.cuts).toMatchObject([{ message: expect.stringContaining("not read, since `name`") }]);
  const notebook = `      1 a = 1\n----> 2 ${request}\n      3     {\n      4 "m": m,\n\n${error}`;
  expect(recognise(notebook)).toMatchObject({ exchanges: [{ format: "error" }], cuts: [] });
});

test("an ordered dictionary is an object, to which no member is added", () => {
  const paste = readPaste("{'a': OrderedDict([('k', 1), ('l', dict([('m', 2)]))])}");
  expect(paste.root.compact).toBe('{"a":{"k":1,"l":{"m":2}}}');
  expect(paste.edited([{ op: "remove", path: ["a", "l"] }])).toBe("{'a': OrderedDict([('k', 1)])}");
  expect(paste.edited([{ op: "set", path: ["a", "n"], json: "3" }])).toBeUndefined();
});

test.each(['"$BASE_URL/v1/messages"', "'<HOST>/v1/messages'", "<HOST>/v1/messages", "$OPTIONS {{host}}/v1/messages"])(
  "the path of %s tells the format",
  (url) => {
    expect(exchangeIn(`curl ${url} -d '${JSON.stringify(REQUEST)}'`)).toMatchObject({
      description: "an Anthropic Messages request, in a curl command",
      baseUrl: undefined,
    });
  },
);
