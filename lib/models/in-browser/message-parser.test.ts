import { expect, test } from "vitest";
import { MessageParser } from "./message-parser";

const TOOLS = new Map([["look", "{}"]]);
const CALL = '<tool_call>\n{"name": "look", "arguments": {"id": 1.0}}\n</tool_call>';

function parse(pieces, prompt, tools) {
  const parser = new MessageParser(prompt, tools);
  const deltas = [...pieces.map((piece) => parser.push(piece, false)), parser.push("", true)];
  return {
    reasoning: deltas.map((delta) => delta.reasoning_content ?? "").join(""),
    content: deltas.map((delta) => delta.content ?? "").join(""),
    calls: deltas.flatMap((delta) => delta.tool_calls ?? []).map((call) => [call.index, call.function.arguments]),
  };
}

test.each([
  [
    "calls keep their text",
    `Wait.\n${CALL}\n${CALL}`,
    { content: "Wait.", calls: [0, 1].map((n) => [n, '{"id": 1.0}']) },
  ],
  ["reasoning comes apart", "\n<think>a < b</think>\n\nSo it is.", { reasoning: "a < b", content: "So it is." }],
  ["a call in reasoning is none", `<think>${CALL}</think>`, { reasoning: CALL }],
  ["reasoning that is cut short is kept", "<think>a</thi", { reasoning: "a</thi" }],
  ["a start that only looks like a tag is text", "<thin", { content: "<thin" }],
  [
    "bare JSON about no tool is text",
    '{"name": "Ann", "arguments": {}}',
    { content: '{"name": "Ann", "arguments": {}}' },
  ],
  ["the prompt can open the reasoning", "hm</think>Yes", { reasoning: "hm", content: "Yes" }, "assistant\n<think>\n"],
  ["with no tools a call is text", CALL, { content: CALL }, "", new Map()],
])("%s, however it is split", (_, text, expected, prompt = "", tools = TOOLS) => {
  const whole = { reasoning: "", content: "", calls: [], ...expected };
  expect(parse([text], prompt, tools)).toEqual(whole);
  expect(parse([...text], prompt, tools)).toEqual(whole);
});
