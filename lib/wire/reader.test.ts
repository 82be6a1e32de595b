import { describe, expect, test } from "vitest";
import { WIRE_IDS } from "@/lib/session/constants";
import { seededRandom } from "@/lib/session/link/sessions.testing";
import { splitFrames } from "./frames";
import { ResponseReader, readResponse } from "./reader";
import { callsOf } from "./reading";

const stream = (...events) =>
  events.map((event) => `data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`).join("");
const chatCall = (fields, name, text) => ({
  choices: [{ index: 0, delta: { tool_calls: [{ ...fields, function: { name, arguments: text } }] } }],
});
const calls = (wire, body) =>
  callsOf(readResponse(wire, body)).map(({ id, name, argumentsText }) => [id, name, argumentsText]);

const EXACT = '{"id": 9007199254740993, "x":1.0, "x":2}';

describe("argument text survives", () => {
  test.each([
    ["openai-chat", stream(chatCall({ index: 0 }, "t", EXACT))],
    ["openai-chat", stream(`{"choices":[{"delta":{"tool_calls":[{"function":{"name":"t","arguments":${EXACT}}}]}}]}`)],
    ["openai-responses", JSON.stringify({ output: [{ type: "function_call", name: "t", arguments: EXACT }] })],
    ["anthropic", `{"content":[{"type":"tool_use","name":"t","input":${EXACT}}]}`],
    ["gemini", stream(`{"candidates":[{"content":{"parts":[{"functionCall":{"name":"t","args":${EXACT}}}]}}]}`)],
    ["gemini", `[{"candidates":[{"content":{"parts":[{"functionCall":{"name":"t","args":${EXACT}}}]}}]}]`],
  ])("in %s, also once assembled (%#)", (wire, body) => {
    expect(calls(wire, body)).toEqual([[undefined, "t", EXACT]]);
    expect(calls(wire, readResponse(wire, body).assembled)).toEqual([[undefined, "t", EXACT]]);
  });

  test("when it is broken, in Anthropic's assembled response", () => {
    const body = stream(
      { type: "content_block_start", index: 0, content_block: { type: "tool_use", id: "a", name: "t", input: {} } },
      { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json: '{"a": "cu' } },
    );
    expect(calls("anthropic", readResponse("anthropic", body).assembled)).toEqual([["a", "t", '{"a": "cu']]);
  });
});

describe("odd Chat streams", () => {
  const TWO = [
    ["a", "f", '{"n":1}'],
    ["b", "g", '{"n":2}'],
  ];
  const fragmented = (first, second, rest) =>
    stream(
      chatCall(first, "f", '{"n"'),
      chatCall(rest, undefined, ":1}"),
      chatCall(second, "g", '{"n"'),
      chatCall(rest, undefined, ":2}"),
    );

  test("no index", () => expect(calls("openai-chat", fragmented({ id: "a" }, { id: "b" }, {}))).toEqual(TWO));

  test("every index 0", () => {
    expect(calls("openai-chat", fragmented({ index: 0, id: "a" }, { index: 0, id: "b" }, { index: 0 }))).toEqual(TWO);
  });

  test("interleaved", () => {
    const body = stream(
      chatCall({ index: 1, id: "a" }, "f", '{"n"'),
      chatCall({ index: 2, id: "b" }, "g", '{"n"'),
      chatCall({ index: 1 }, "", ":1}"),
      chatCall({ index: 2 }, null, ":2}"),
    );
    expect(calls("openai-chat", body)).toEqual(TWO);
  });

  test("every index 0, no ids, one tool", () => {
    const whole = stream(chatCall({ index: 0 }, "f", "{}"), chatCall({ index: 0 }, "f", "{}"));
    const opened = stream(chatCall({ index: 0 }, "f", ""), chatCall({ index: 0 }, undefined, "{}")).repeat(2);
    for (const body of [whole, opened])
      expect(calls("openai-chat", body)).toEqual(Array(2).fill([undefined, "f", "{}"]));
  });

  test("the name in every delta, or late", () => {
    const repeated = ['{"a":', '{"b":1}', "}", ""].map((piece) => chatCall({ index: 0, id: "a" }, "f", piece));
    expect(calls("openai-chat", stream(...repeated))).toEqual([["a", "f", '{"a":{"b":1}}']]);
    const late = stream(chatCall({ index: 0, id: "a" }, undefined, "{"), chatCall({ index: 0 }, "f", "}"));
    expect(calls("openai-chat", late)).toEqual([["a", "f", "{}"]]);
  });

  test("a repeated head changes nothing, even after a broken chunk or with choices inside it", () => {
    const chunk = (head, content) => JSON.stringify({ ...head, choices: [{ delta: { content } }] });
    const nested = { id: "b", meta: { choices: 1 } };
    const body = stream(
      chunk({ model: "m" }, "x").slice(0, -3),
      chunk({ model: "m" }, "1"),
      chunk({ model: "m" }, "2"),
      chunk(nested, "3"),
      chunk(nested, "4"),
    );
    const { assembled, unreadFrames } = readResponse("openai-chat", body);
    expect(JSON.parse(assembled)).toMatchObject({ model: "m", ...nested, choices: [{ message: { content: "1234" } }] });
    expect(unreadFrames).toEqual([0]);
  });

  test("garbage is counted, and reading goes on", () => {
    const reading = readResponse(
      "openai-chat",
      stream(chatCall({ index: 0 }, "f", "{"), "<html>", chatCall({ index: 0 }, "", "}")),
    );
    expect(reading).toMatchObject({ unreadFrames: [1], ended: false, parts: [{ argumentsText: "{}" }] });
  });
});

test("a Responses stream without indexes or item ids", () => {
  const item = (call_id, text) => ({ type: "function_call", call_id, name: "t", arguments: text });
  const body = stream(
    { type: "response.output_item.added", item: item("a", "") },
    { type: "response.function_call_arguments.delta", item_id: "a", delta: '{"n":1}' },
    { type: "response.output_item.added", item: item("b", "") },
    { type: "response.function_call_arguments.delta", item_id: "b", delta: '{"n":2}' },
    { type: "response.output_item.done", item: item("a", '{"n":1}') },
    { type: "response.output_item.done", item: item("b", '{"n":2}') },
    {
      type: "response.completed",
      response: { status: "completed", output: [item("a", '{"n":1}'), item("b", '{"n":2}')] },
    },
  );
  expect(calls("openai-responses", body)).toEqual([
    ["a", "t", '{"n":1}'],
    ["b", "t", '{"n":2}'],
  ]);
});

test("Vertex streams arguments by path", () => {
  const part = (functionCall) => ({ candidates: [{ content: { parts: [{ functionCall }] } }] });
  const body = stream(
    part({ name: "t", willContinue: true }),
    part({ partialArgs: [{ jsonPath: "$.stops[0].city", stringValue: "Os" }], willContinue: true }),
    part({
      partialArgs: [
        { jsonPath: "$.stops[0].city", stringValue: "lo" },
        { jsonPath: "$.days", numberValue: 2 },
      ],
      willContinue: true,
    }),
    part({}),
  );
  expect(calls("gemini", body)).toEqual([[undefined, "t", '{"stops":[{"city":"Oslo"}],"days":2}']]);
});

test("a blank error beside an answer is no error", () => {
  const body = JSON.stringify({ error: { code: 0, message: "" }, choices: [{ message: { content: "Hi" } }] });
  expect(readResponse("openai-chat", body).error).toBeUndefined();
});

test("usage counts cached input and reasoning in every format", () => {
  const anthropic = {
    content: [],
    usage: { input_tokens: 5, cache_read_input_tokens: 90, cache_creation_input_tokens: 5, output_tokens: 7 },
  };
  expect(readResponse("anthropic", JSON.stringify(anthropic)).usage).toEqual({ input: 100, output: 7, cached: 90 });
  const gemini = { usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 3, thoughtsTokenCount: 4 } };
  expect(readResponse("gemini", JSON.stringify(gemini)).usage).toEqual({ input: 100, output: 7, reasoning: 4 });
});

test("the trace says which frame wrote which characters", () => {
  const reader = new ResponseReader("openai-chat");
  const body = stream(
    chatCall({ index: 0 }, "f", ""),
    chatCall({ index: 0 }, "", '{"a"'),
    "{}",
    chatCall({ index: 0 }, "", ":1}"),
  );
  for (const frame of splitFrames(body)) reader.add(frame);
  expect(reader.traces()).toEqual([{ frames: [1, 3], ends: [4, 7] }]);
});

describe.each(WIRE_IDS)("%s never throws", (wire) => {
  const WORDS = [
    ...[
      "choices",
      "delta",
      "message",
      "tool_calls",
      "function",
      "arguments",
      "content",
      "reasoning_details",
      "index",
      "id",
      "name",
    ],
    ...[
      "type",
      "item",
      "response",
      "output",
      "summary",
      "text",
      "content_block",
      "input",
      "usage",
      "error",
      "__proto__",
      "toJSON",
    ],
    ...[
      "candidates",
      "parts",
      "functionCall",
      "args",
      "partialArgs",
      "jsonPath",
      "function_call",
      "tool_use",
      "reasoning",
    ],
    ...[
      "content_block_start",
      "content_block_delta",
      "message_start",
      "response.output_item.done",
      "response.output_text.delta",
    ],
  ];

  test("on frames of any shape, and always assembles JSON", () => {
    const below = seededRandom(7);
    const word = () => WORDS[below(WORDS.length)];
    const object = (depth) => Object.fromEntries(Array.from({ length: 14 - depth }, () => [word(), value(depth + 1)]));
    const value = (depth) => {
      const kind = below(depth > 3 ? 4 : 7);
      if (kind < 4) return [null, below(3), word(), word()][kind];
      return kind === 4 ? [value(depth + 1), value(depth + 1)] : object(depth + 1);
    };
    for (let round = 0; round < 300; round++) {
      const body = round % 3 === 0 ? JSON.stringify(object(0)) : stream(object(0), object(0), object(0));
      expect(JSON.parse(readResponse(wire, body).assembled)).toBeTypeOf("object");
    }
  });
});
