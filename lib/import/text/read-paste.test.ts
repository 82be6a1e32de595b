import { describe, expect, test } from "vitest";
import { splitFrames } from "@/lib/wire/frames";
import { UnreadablePaste } from "./paste";
import { readPaste } from "./read-paste";

const dataOf = (text) => JSON.parse(readPaste(text).root.compact);
const at = (text, { start, end }) => text.slice(start, end);
const prefixed = (text, prefix) =>
  text
    .split("\n")
    .map((line, index) => prefix(index) + line)
    .join("\n");

const BODY = { model: "m", messages: [{ role: "user", content: "It's {ok}" }], stream: true };
const LINE = JSON.stringify(BODY);
const PRETTY = JSON.stringify(BODY, null, 2);
const IN_SHELL = PRETTY.replaceAll("'", "'\\''");
const PYTHON = `{'model': 'm', 'messages': [{'role': 'user', 'content': "It's {ok}"}], 'stream': True}`;
const NODE = `{\n  model: 'm',\n  messages: [ { role: 'user', content: "It's {ok}" } ],\n  stream: true,\n  n: undefined\n}`;
const URL = "https://api.example.com/v1/messages";

test.each([
  ["JSON", "json", `\uFEFF// mine\r\n${PRETTY.replaceAll("\n", "\r\n").replace("true", "true,")}\r\n`],
  ["prose around it", "json", `I don't get it [sic], see messages[0] and {name: value}:\n${PRETTY}\nWhat's wrong?`],
  ["a fence", "json", `Here:\n\`\`\`json\n${PRETTY}\n\`\`\`\nThanks`],
  ["a log line", "json", `[2027-01-02 10:00:00] [INFO] [1] start\n[2027-01-02 10:00:01] [INFO] body=${LINE} took=3ms`],
  ["colours", "json", `\x1b[32mINFO\x1b[0m ${PRETTY.replace(/"\w+":/g, "\x1b[1;34m$&\x1b[0m")}`],
  ["a prefix on each line", "json", prefixed(`request ${PRETTY}\ndone`, (n) => `10:00:${n * 5} [INFO] app: `)],
  ["a container's prefix", "javascript", prefixed(NODE, () => "web-1  | ")],
  ["a quoted string", "json", `level=debug msg=${JSON.stringify(`sending ${LINE}`)} n=1`],
  ["a JSON string", "json", JSON.stringify(PRETTY)],
  ["bytes", "json", `DEBUG send: b'${LINE.replace("'", "\\'")}'`],
  ["an HTTP dump", "json", `POST /v1/messages HTTP/1.1\nHost: a.example\nNEL: {"max_age":1}\n\n${LINE}`],
  ["curl", "curl", `$ curl ${URL} \\\n  -H 'a: b' \\ \r\n  -d '${IN_SHELL}' | jq .`],
  ["curl in a log", "curl", prefixed(`curl -X POST \\\n${URL} \\\n-d '${IN_SHELL}'`, () => "[INFO] ")],
  ["curl with double quotes", "curl", `curl ${URL} ^\n --json ${JSON.stringify(LINE)}`],
  [
    "curl from cmd",
    "curl",
    `curl ^"${URL}^" ^\n --data-raw ^"${LINE.replace(/[{}[\]]/g, "^$&").replaceAll('"', '^\\^"')}^"`,
  ],
  ["curl from PowerShell", "curl", `curl.exe ${URL} \`\n -d '${IN_SHELL}'`],
  ["curl with $'…'", "curl", `curl '${URL}' --data-raw $'${PRETTY.replaceAll("\n", "\\n").replace("'", "\\'")}'`],
  ["curl with a placeholder", "curl", `curl '<HOST>/v1/messages' -d '${IN_SHELL}'`],
  ["curl with a bare placeholder", "curl", `curl <HOST>/v1/messages -d '${IN_SHELL}'`],
  ["curl with a word for its URL", "curl", `curl YOUR_URL \\\n -d '${IN_SHELL}'`],
  ["LiteLLM's curl", "curl", `curl -X POST \\\n${URL} \\\n-H 'a: b' \\\n-d '${PYTHON}'\n`],
  ["Python with no-break spaces", "python", PYTHON.replace(/(?<=[:,]) /g, "\u00a0")],
  ["a here-document", "curl", `curl ${URL} -d @- <<'EOF'\n${PRETTY}\nEOF\n`],
  ["a here-document in cat", "curl", `curl ${URL} -d "$(cat <<EOF\n${PRETTY}\nEOF\n)"`],
  ["a here-string", "curl", `curl ${URL} --data-binary @- <<< '${IN_SHELL}'`],
  ["Python", "python", `DEBUG:root:sending ${PYTHON}`],
  ["pprint", "python", PYTHON.replace(`"It's {ok}"`, `"It's "\n   '{ok}'`).replace("[", "(").replace("]", ",)")],
  [
    "a Python call",
    "python",
    `c = OpenAI(timeout=3)\nmsgs = [{"role": "user", "content": "It's {ok}"}]\nr = c.messages.create(\n  model="m", # why\n  messages=msgs, stream=True, tools=NOT_GIVEN)`,
  ],
  ["Node", "javascript", `request body: ${NODE}`],
  [
    "a JavaScript call",
    "javascript",
    `const c = new OpenAI({ apiKey: process.env.K });\nconst messages = ${JSON.stringify(BODY.messages)};\nawait c.chat.completions.create({ model: "m", messages, stream: true });`,
  ],
])("reads a request from %s", (_, syntax, text) => {
  const paste = readPaste(text);
  expect([paste.syntax, dataOf(text), paste.cuts]).toEqual([syntax, BODY, []]);
  expect(at(text, paste.spanOf(["messages", 0, "role"]))).toMatch(/^[\\^]*["']user[\\^]*["']$/);
});

test("JSON keeps its own text, and a missing path has the span of what holds it", () => {
  const text = `see ${PRETTY} there`;
  expect(readPaste(text).root.text).toBe(PRETTY);
  expect(at(text, readPaste(text).spanOf(["tools", 3]))).toBe(PRETTY);
});

test("several values make a list, with what HTTP said about them", () => {
  const text = `curl ${URL} -d '{"a":1}'\nHTTP/2 400\n\n{"error":{}}\nError code: 429 - {'b': None}`;
  const { urls, statuses } = readPaste(text);
  expect(dataOf(text)).toEqual([{ a: 1 }, { error: {} }, { b: null }]);
  expect([urls.map(({ url }) => url), statuses.map(({ status }) => status)]).toEqual([[URL], [400, 429]]);
  expect(readPaste(`${LINE}\n${LINE}\n`).syntax).toBe("json-lines");
  for (const other of [`${PRETTY}\n${PRETTY}`, `${LINE} ${LINE}`, `sent ${LINE}\ngot ${LINE}`])
    expect(readPaste(other).syntax).toBe("json-values");
  expect(readPaste("POST /v1/x HTTP/1.1\r\nHost: a.example\r\n").urls[0].url).toBe("https://a.example/v1/x");
});

test("Python's objects become data, and their classes stay out of it", () => {
  const text = String.raw`[AIMessage(content=b'caf\xc3\xa9', id=UUID('u'), type=<Type.OBJECT: 'OBJECT'>, n=9007199254740993,
    x=-1.0, at=datetime.datetime(2027, 1, 2, 3, 4, tzinfo=datetime.timezone.utc), c=<a.Client object at 0x7f>,
    o=<openai.Omit object at 0x1>, r=r'\d', d={1: .5}), HumanMessage("hi")]`;
  const paste = readPaste(text);
  expect(paste.root.compact).toBe(
    String.raw`[{"content":"café","id":"u","type":"OBJECT","n":9007199254740993,"x":-1.0,"at":"2027-01-02T03:04:00Z","c":"<a.Client object at 0x7f>","r":"\\d","d":{"1":0.5}},{"content":"hi"}]`,
  );
  expect([paste.classOf([0]), paste.classOf([1]), paste.classOf([])]).toEqual(["AIMessage", "HumanMessage", undefined]);
});

test("bytes that are not text become base64", () => {
  expect(dataOf(String.raw`Part(signature=b'\n\x8f' b'\xffa', none=set())`)).toEqual({
    signature: Buffer.from([10, 0x8f, 0xff, 97]).toString("base64"),
    none: [],
  });
});

test("Node's objects become data", () => {
  const text = `AIMessage {\n  a: [Object: null prototype] { n: 9007199254740993n },\n  b: [ <ref *1> Part { s: 'x\\n' +\n 'y' } ],
    f: [Function: f], [Symbol(k)]: 1, at: 2027-01-02T03:04:00.000Z, m: Map(1) { 'k' => 1 }\n}`;
  const paste = readPaste(text);
  expect(paste.root.compact).toBe(
    '{"a":{"n":9007199254740993},"b":[{"s":"x\\ny"}],"at":"2027-01-02T03:04:00.000Z","m":{"k":1}}',
  );
  expect([paste.classOf([]), paste.classOf(["b", 0])]).toEqual(["AIMessage", "Part"]);
});

test("a Pydantic object is read from print, and with type arguments", () => {
  const printed = "reply: content='a b=1' additional_kwargs={} id=None tool_calls=[{'name': 'f'}]\nbye";
  expect(dataOf(printed)).toEqual({ content: "a b=1", additional_kwargs: {}, id: null, tool_calls: [{ name: "f" }] });
  expect(readPaste(printed).classOf([])).toBe("AIMessage");
  expect(dataOf(`level=info content="x" body=${LINE}`)).toEqual(BODY);
  const generic = "Parsed[TypeVar](content=[Block[list[int]](a=1)])";
  expect([dataOf(generic), readPaste(generic).classOf([])]).toEqual([{ content: [{ a: 1 }] }, "Parsed"]);
});

test("an error is read from under its traceback or stack", () => {
  const traceback = `Traceback (most recent call last):\n  File "a.py", line 3, in <module>\n    c.messages.create(\n        model=name,\n    ...<5 lines>...\nBadRequestError: Error code: 400 - {'error': 'x'}`;
  expect(dataOf(traceback)).toEqual({ error: "x" });
  expect(dataOf("Error: 400 x\n    at run (file:///a.js:3:5) {\n  status: 400,\n  [cause]: undefined\n}")).toEqual({
    status: 400,
  });
});

test("the rest of a script adds nothing to its data", () => {
  const script = `# old = {"a": 0}\ndef f(x):\n  print(f"{x:10}", x.startswith("{"))\n  return {"x": 1}\n\nbody = ${PYTHON}`;
  expect(dataOf(script)).toEqual(BODY);
});

describe("cuts", () => {
  test.each([
    ["{ a: [ [Object], 1 ] }", { a: [null, 1] }, ["a", 0], "[Object]"],
    ["{ a: [Array] }", { a: null }, ["a"], "[Array]"],
    ["<ref *1> { a: [Circular *1] }", { a: null }, ["a"], "[Circular *1]"],
    ["{ a: [ 1, ... 12 more items ] }", { a: [1] }, ["a"], "12 more items"],
    ["{ a: 'xy'... 300 more characters, b: 1 }", { a: "xy", b: 1 }, ["a"], "300 more characters"],
    ["A(a=<... Max depth ...>, b=1)", { a: null, b: 1 }, ["a"], "Max depth"],
    ["A(a={<... 1 item at Max depth ...>})", { a: {} }, ["a"], "1 item at Max depth"],
    ["A(a=[1,\n <... 2 more items ...>,\n])", { a: [1] }, ["a"], "2 more items"],
    ["{'a': {...}}", { a: {} }, ["a"], "`...`"],
    ['{"a": ..., "b": 1}', { a: null, b: 1 }, ["a"], "`...`"],
    ['{"a": [1, ..., 2]}', { a: [1, 2] }, ["a"], "`...`"],
    ['{"a": 1, "b": "xy... [truncated 90 chars]', { a: 1, b: "xy" }, ["b"], "breaks off"],
    ['10:00:00 INFO {"a": [{"b": 1, "c\n10:00:01 INFO done', { a: [{ b: 1 }] }, ["a", 0], "breaks off"],
    ["10:00:00 INFO {'a': [1, 2\n10:00:01 INFO done", { a: [1] }, ["a"], "breaks off"],
    ['{"a": [1, 2, ...', { a: [1, 2] }, ["a"], "breaks off"],
  ])("%s", (text, data, path, words) => {
    expect(dataOf(text)).toEqual(data);
    expect(readPaste(text).cuts).toMatchObject([{ path, message: expect.stringContaining(words) }]);
  });

  test("a string that looks like one is not", () => {
    expect(readPaste("{'a': 'Wait...', 'b': '[Object]', 'c': [None]}").cuts).toEqual([]);
  });
});

test.each([
  ['{\n  "a": {"b": 1}\n  "c": {"d": 2}\n}', "line 3, column 3: a comma is expected"],
  ['Look:\n{"a": [{"b": 1}}', "line 2, column 16"],
  ['{"a": [{"b": 1}]', "a closing } is expected"],
  ['{"a": 1}}, "b": {"c": 2}}', "line 1, column 9"],
  ['"a": [{"b": 1}], "c": 2}', "lacks an opening one"],
  ['{"a": "3/4" valve", "b": {"c": 1}}', "line 1, column 13"],
  ["{'a': True,\n 'b': {'c': 1} 'd': 2}", "line 2, column 16"],
  ["{'a': 'x\n}", "line 1, column 7: a string is not closed"],
  ["{“a”: 1}", "curly"],
  ['{"a": NaN}', "JSON has no `NaN`"],
  ["{'a': __import__('os').getcwd()}", "is code, not data"],
  ["client.messages.create(model=MODEL, messages=[{'role': 'user'}])", "column 30: `MODEL` is code"],
  [`curl ${URL} -d @body.json`, "from `@body.json`"],
  [`curl ${URL} -d '{"a": "it's"}'`, "quote is not closed"],
  [`curl ${URL} \\\n -d '{"a": 1 "b": 2}'`, "line 2, column 14"],
  [`x = ${"{'a': ".repeat(501)}1${"}".repeat(501)}`, "500 levels"],
  ["{".repeat(100_000), "500 levels"],
])("broken data is refused with its place and cause (%#)", (text, cause) => {
  expect(() => readPaste(text)).toThrow(UnreadablePaste);
  expect(() => readPaste(text)).toThrow(cause);
});

test.each(["{'a': ", "{ a: ", "A(a="])("%s nests up to the limit", (opening) => {
  const text = `${opening.repeat(500)}1${(opening.startsWith("A") ? ")" : "}").repeat(500)}`;
  expect(readPaste(text).root.at(...Array(500).fill("a")).text).toBe("1");
});

test.each([
  "Why does curl say it's [broken] when I use {braces} or f(x=1)?",
  "[INFO] started\n[WARN] data: none",
  '<tool_call>\n{"name": "f", "arguments": {"a": "b}\n</tool_call>',
  '[TOOL_CALLS] [{"name": "f", "arguments": {"a": 1}',
  'Sure:\n```json\n{"name": "f", "arguments": {"a": 1,, }}\n```',
])("prose and broken calls are text: %s", (text) => {
  expect(readPaste(text)).toMatchObject({ syntax: "text", root: undefined, streams: [] });
});

describe("streams", () => {
  const CHAT = 'data: {"role":"assistant"}\n\ndata: {"n":2}\n\ndata: [DONE]\n\n';
  const NAMED = 'event: message_start\ndata: {"a":1}\n\nevent: message_stop\ndata: {"type":"message_stop"}\n\n';
  const textsOf = (text) => readPaste(text).streams.map((stream) => stream.text);

  test.each([
    CHAT,
    `: PROCESSING\n\ndata: hello\n\nid: 1\n${CHAT}`,
    NAMED.replaceAll("\n", "\r\n"),
    'data: {"a":1}\n\n: ping\n\n<html>502</html>\n\ndata: {"b":\n\ndata: {"c":1}\n\n',
    'data: {"a":1}\n\n{"error": {"code": 500}}\n',
    'data: {"a":1}\n\ndata: {"b":"cut',
  ])("stay exact (%#)", (stream) => {
    expect(textsOf(stream)).toEqual([stream]);
    expect(readPaste(stream).root).toBeUndefined();
  });

  test.each([CHAT, NAMED])("get back their blank lines and lose their prefixes (%#)", (stream) => {
    const dense = stream.replaceAll("\n\n", "\n").trim();
    expect(textsOf(stream.trim())).toEqual([stream]);
    expect(textsOf(dense)).toEqual([stream]);
    expect(textsOf(`\`\`\`\n${stream.trim()}\n\`\`\`\nWhy?`)).toEqual([stream]);
    expect(textsOf(`b'${stream.replaceAll("\n", "\\n")}'`)).toEqual([stream]);
    expect(textsOf(dense.replace(/^.+$/gm, "b'$&'"))).toEqual([stream]);
    const logged = prefixed(dense, (n) => `[10:00:0${n}] chunk `);
    const [{ text, spanOf }] = readPaste(logged).streams;
    expect(text).toBe(stream);
    const [first] = splitFrames(text);
    expect(at(logged, spanOf({ start: first.indexOf("{"), end: first.indexOf("}") + 1 }))).toMatch(/^\{.*\}$/);
  });

  test("are told from each other, from requests and from a label", () => {
    expect(textsOf(CHAT + CHAT)).toEqual([CHAT, CHAT]);
    const text = `${LINE}\n${NAMED}${LINE}\n${CHAT}`;
    expect([textsOf(text), dataOf(text)]).toEqual([
      [NAMED, CHAT],
      [BODY, BODY],
    ]);
    expect(dataOf(`data: ${PRETTY}`)).toEqual(BODY);
    expect(dataOf('Response data: {"a":1}')).toEqual({ a: 1 });
  });
});

test("the data in a string is read through every layer of quoting", () => {
  const body = JSON.stringify({ arguments: JSON.stringify({ q: "it's", n: 7 }), note: "plain {text}" });
  const text = `curl ${URL} -d '${body.replace("'", "'\\''")}'`;
  const inner = readPaste(text).inner(["arguments"]);
  expect(at(text, inner.spanOf(["q"]))).toBe(`\\"it'\\''s\\"`);
  expect(inner.edited([{ op: "set", path: ["n"], json: `"o'\\""` }])).toBe(
    text.replace("7", String.raw`\"o'\''\\\"\"`),
  );
  expect(readPaste(text).inner(["note"])).toBeUndefined();
});
