import { describe, expect, test } from "vitest";
import { ResponseReader } from "../reader";
import { piecesOf } from "../trace";

const PROMPTED = { kind: "prompted", opener: "<tool_call>", closer: "</tool_call>" };
const STRUCTURED = { kind: "structured" };
const frameOf = (content) => `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`;
const brief = ({ parts }) => parts.map((part) => (part.kind === "call" ? [part.name, part.argumentsText] : part.text));

/** Reads after every frame, as a live view does. */
function stream(calling, text, size) {
  const reader = new ResponseReader("openai-chat", calling);
  const moments = [];
  for (let at = 0; at < text.length; at += size) {
    reader.add(frameOf(text.slice(at, at + size)));
    moments.push(brief(reader.reading()));
  }
  return { reader, moments, parts: brief(reader.reading(true)) };
}

function expectHoweverSplit(calling, text, parts) {
  for (const size of [1, 2, 3, 5, 7, 11, text.length]) expect(stream(calling, text, size).parts).toEqual(parts);
}

describe("prompted", () => {
  const call = (argumentsText, name = "a") =>
    `<tool_call>\n{"name": "${name}", "arguments": ${argumentsText}}\n</tool_call>`;
  test.each([
    [
      `So.\n${call('{"n": 9007199254740993, "n": 1.0}')}\n${call("{}", "b")} Done`,
      ["So.\n", ["a", '{"n": 9007199254740993, "n": 1.0}'], ["b", "{}"], " Done"],
    ],
    [call('{"s": "</tool_call> } \\" <tool_call>"}'), [["a", '{"s": "</tool_call> } \\" <tool_call>"}']]],
    [call('"{\\"n\\": 1}"'), [["a", '"{\\"n\\": 1}"']]],
    [call("{}{}"), [["a", "{}{}"]]],
    ['<tool_call>{"arguments": {"n": 1}, "name": "a"}', [["a", '{"n": 1}']]],
    ['<tool_call>{"name": "a", "arguments": {"n": "Par', [["a", '{"n": "Par']]],
    ['<tool_call>{"name": "a"}</tool_call>', [["a", ""]]],
    ["<tool_call>a()</tool_call>", ["<tool_call>a()</tool_call>"]],
    ['Write `<tool_call>{"name": "a"}</tool_call>` so.', ['Write `<tool_call>{"name": "a"}</tool_call>` so.']],
    ['A stray ` mark <tool_call>{"name": "a"}</tool_call>', ["A stray ` mark ", ["a", ""]]],
    ["1 <tool_", ["1 <tool_"]],
    ['<tool_call>{"name": "a", "city": "Paris"}</tool_call>', [["a", '{"city": "Paris"}']]],
    ['<tool_call>{"name": "a"}{"nom": "b"}</tool_call>', ['<tool_call>{"name": "a"}{"nom": "b"}</tool_call>']],
    [`\n<think>Maybe ${call("{}")}</think>${call("{}", "b")}`, [`Maybe ${call("{}")}`, ["b", "{}"]]],
    [`<think>Cut off ${call("{}")}`, [`Cut off ${call("{}")}`]],
    ["<thin", ["<thin"]],
  ])("%j", (text, parts) => expectHoweverSplit(PROMPTED, text, parts));

  test("any delimiters work, even equal ones", () => {
    const calling = { ...PROMPTED, opener: "$(*", closer: "$(*" };
    expectHoweverSplit(calling, '$(*{"name":"a","arguments":{}}$(* and $(*{"name":"b"}$(*', [
      ["a", "{}"],
      " and ",
      ["b", ""],
    ]);
  });

  test.each([
    ["[", "]"],
    ["[[", "]]"],
    ["{{", "}}"],
    ["<think>", "</think>"],
  ])("%s and %s do not cut into the arguments", (opener, closer) => {
    const argumentsText = '{"n":[[1]],"m":{"k":{}}}';
    const text = `${opener}{"name":"a","arguments":${argumentsText}}${closer} Done`;
    expectHoweverSplit({ ...PROMPTED, opener, closer }, text, [["a", argumentsText], " Done"]);
  });

  test("half a tag is never shown, and the arguments grow as they come", () => {
    const { moments } = stream(PROMPTED, `Hi ${call('{"n": 12}')}`, 1);
    expect(JSON.stringify(moments)).not.toContain("<");
    expect(moments).toContainEqual(["Hi ", ["a", '{"n": 1']]);
  });

  test("a value is traced to the frames that wrote it", () => {
    const text = `<think></think>Hi ${call('{"n": 12}')}`;
    const trace = stream(PROMPTED, text, 1).reader.traces()[1];
    expect([...piecesOf(trace, { start: 6, end: 8 }).keys()]).toEqual([text.indexOf("12"), text.indexOf("12") + 1]);
  });
});

describe("structured", () => {
  test.each([
    ['{"intent": "a", "arguments": {"n": 1.0}}', [["a", '{"n": 1.0}']]],
    ['```json\n{"arguments": {}, "intent": "a"}\n```\n', [["a", "{}"]]],
    ['{"intent": "a", "n": 1, "m": [2]}', [["a", '{"n": 1, "m": [2]}']]],
    ['{"intent": "a"}', [["a", "{}"]]],
    ['{"intent": "a", "arguments": {"n": ', [["a", '{"n":']]],
    ['{"intent": "final_answer", "message": "A \\"b\\"\\n\\u00e9 ```"}', ['A "b"\né ```']],
    ['{"intent": "a"} {"intent": "b"}', ['{"intent": "a"} {"intent": "b"}']],
    ['```\n{"intent": "a"}\n```\n```\n{"intent": "b"}\n```', ['```\n{"intent": "a"}\n```\n```\n{"intent": "b"}\n```']],
    ['<think>Hm.</think>\n{"intent": "a"}', ["Hm.", ["a", "{}"]]],
    ['{"answer": 1}', ['{"answer": 1}']],
    ["Plain words", ["Plain words"]],
  ])("%j", (text, parts) => expectHoweverSplit(STRUCTURED, text, parts));

  test("the answer grows, through its escapes, without the JSON around it", () => {
    const message = 'Some \\ words "and" é \\\\\\\\\\\\\\\\ more';
    const text = `{"intent": "final_answer", "message": ${JSON.stringify(message).replace("é", "\\u00e9")}}`;
    const shown = stream(STRUCTURED, text, 1).moments.map(([part = ""]) => part);
    expect(shown.at(-1)).toBe(message);
    expect(shown.filter((part, at) => !part.startsWith(shown[at - 1] ?? ""))).toEqual([]);
  });
});

test("a call is whole although Gemini signs its last piece", () => {
  const reader = new ResponseReader("gemini", PROMPTED);
  for (const part of [{ text: '<tool_call>{"name":"a","arguments":{"n"' }, { text: ":1}}", thoughtSignature: "s" }]) {
    reader.add(`data: ${JSON.stringify({ candidates: [{ content: { parts: [part] } }] })}\n\n`);
  }
  expect(brief(reader.reading(true))).toEqual([["a", '{"n":1}']]);
  expect(reader.traces()).toEqual([{ frames: [0, 1], ends: [4, 7] }]);
  expect(JSON.parse(reader.reading(true).assembled).candidates[0].content.parts).toHaveLength(2);
});

test("a text that the provider's last word replaces is read anew", () => {
  const reader = new ResponseReader("openai-responses", PROMPTED);
  const add = (event) => reader.add(`data: ${JSON.stringify({ output_index: 0, ...event })}\n\n`);
  add({ type: "response.output_text.delta", delta: '<tool_call>{"name":"a"}</tool_call>' });
  reader.reading();
  const content = [{ type: "output_text", text: '<tool_call>{"name":"b"}</tool_call>' }];
  add({ type: "response.output_item.done", item: { type: "message", content } });
  expect(brief(reader.reading(true))).toEqual([["b", ""]]);
});
