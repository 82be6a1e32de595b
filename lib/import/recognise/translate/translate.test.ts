import { convertToModelMessages } from "ai";
import { describe, expect, test } from "vitest";
import {
  ASSISTANT,
  bodyIn,
  CALL,
  events,
  exchangeIn,
  exchangesIn,
  jsonLines,
  RESULT,
  SCHEMA,
  TOOL,
  USER,
} from "../samples.testing";

const HISTORY = [USER, ASSISTANT, RESULT];
const REPLY = { role: "assistant", content: "It rains." };
const CITY = { city: "Oslo" };
const IMAGE = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
const CHAT_TOOL = { type: "function", function: TOOL };
const text = (words) => ({ type: "text", text: words });

describe("AI SDK", () => {
  const part = (fields) => ({ type: "tool-weather", toolCallId: "call_1", input: CITY, ...fields });
  const reply = (...parts) => [
    { role: "user", parts: [text(USER.content)] },
    { role: "assistant", parts },
  ];
  const answered = part({ state: "output-available", output: "Rain" });
  const step = { type: "step-start" };

  test("UI messages are split at steps, and read the same as the model messages made from them", async () => {
    const messages = reply(step, answered, { type: "data-card", data: "x" }, step, text(REPLY.content));
    expect(bodyIn(messages)).toEqual({ messages: [...HISTORY, REPLY] });
    expect(bodyIn(await convertToModelMessages(messages))).toEqual({ messages: [...HISTORY, REPLY] });
    expect(exchangeIn(messages)).toMatchObject({ format: "ai-sdk-messages", request: { isTranslated: true } });
  });

  test("a call that the provider ran is left out with its result", async () => {
    const ran = { type: "tool-web_search", toolCallId: "srv_1", providerExecuted: true };
    const found = part({ ...ran, state: "output-available", output: [] });
    const messages = reply(step, found, answered, part({ ...ran, toolCallId: "srv_2", state: "input-available" }));
    expect(bodyIn(messages)).toEqual({ messages: HISTORY });
    expect(bodyIn(await convertToModelMessages(messages))).toEqual({ messages: HISTORY });
  });

  test.each([
    [{ state: "input-available" }, []],
    [{ state: "input-streaming" }, []],
    [{ state: "approval-requested", approval: { id: "a" } }, []],
    [{ state: "output-error", errorText: "Down" }, [{ ...RESULT, content: "Down", is_error: true }]],
    [
      { state: "output-denied", approval: { approved: false, reason: "No" } },
      [{ ...RESULT, content: "No", is_error: true }],
    ],
    [
      { type: "dynamic-tool", toolName: "weather", state: "output-available", output: null },
      [{ ...RESULT, content: "null" }],
    ],
  ])("a part with %o", (fields, results) => {
    expect(bodyIn(reply(part(fields))).messages).toEqual([USER, ASSISTANT, ...results]);
  });

  test("older invocations, in a list or in parts", () => {
    const invocation = {
      state: "result",
      step: 0,
      toolCallId: "call_1",
      toolName: "weather",
      args: CITY,
      result: "Rain",
    };
    expect(bodyIn([USER, { ...REPLY, toolInvocations: [invocation] }]).messages).toEqual([...HISTORY, REPLY]);
    const parts = [{ type: "tool-invocation", toolInvocation: invocation }, text(REPLY.content)];
    expect(bodyIn(reply(...parts)).messages).toEqual([...HISTORY, REPLY]);
  });

  test("images survive, in a message and in a result", () => {
    const output = {
      type: "content",
      value: [{ type: "file", mediaType: "image/png", data: { type: "data", data: "AAAA" } }],
    };
    const { messages } = bodyIn([
      { role: "user", content: [{ type: "image", image: "AAAA" }] },
      { role: "tool", content: [{ type: "tool-result", toolCallId: "call_1", output }] },
    ]);
    expect(messages.map(({ content }) => content)).toEqual([[IMAGE], [IMAGE]]);
  });

  test("digits are kept, and a pointer leads into the input", () => {
    const { request } = exchangeIn(JSON.stringify(reply(step, answered)).replace('"Oslo"}', "12345678901234567890.0}"));
    const path = ["messages", 1, "tool_calls", 0, "function", "arguments"];
    expect(request.body.at(...path).string).toBe('{"city":12345678901234567890.0}');
    expect(request.placeOf([...path, "city"]).pointer).toBe("/1/parts/1/input/city");
    expect(request.edited([{ op: "remove", path: ["messages", 1] }])).toBeUndefined();
  });
});

describe("LangChain", () => {
  const call = { name: "weather", args: CITY, id: "call_1", type: "tool_call" };
  const fields = [
    { content: USER.content },
    { content: "", tool_calls: [call] },
    { content: "Rain", tool_call_id: "call_1" },
  ];
  const classes = ["HumanMessage", "AIMessage", "ToolMessage"];

  test.each(
    [
      "[HumanMessage(content='Weather in Oslo?'), AIMessage(content='', tool_calls=[{'name': 'weather', 'args': {'city': 'Oslo'}, 'id': 'call_1'}]), ToolMessage(content='Rain', tool_call_id='call_1')]",
      `[\n${fields.map((one, at) => `${classes[at]} ${JSON.stringify(one, null, 2)}`).join(",\n")}\n]`,
      fields.map((kwargs, at) => ({
        lc: 1,
        type: "constructor",
        id: ["langchain_core", "messages", classes[at]],
        kwargs,
      })),
      fields.map((data, at) => ({ type: ["human", "ai", "tool"][at], data })),
      { messages: fields.map((data, at) => ({ type: ["human", "ai", "tool"][at], ...data })) },
    ].map((pasted) => [pasted]),
  )("reads each way of printing messages (%#)", (pasted) => {
    expect(exchangeIn(pasted).format).toBe("langchain-messages");
    expect(bodyIn(pasted)).toEqual({ messages: HISTORY });
  });

  test("the raw arguments win, and an invalid call stays as it was", () => {
    const raw = { ...CALL, function: { name: "weather", arguments: '{ "city": "Oslo" }' } };
    const invalid = { id: "call_2", name: "weather", args: '{"city' };
    const message = {
      type: "ai",
      content: "",
      additional_kwargs: { tool_calls: [raw] },
      tool_calls: [call],
      invalid_tool_calls: [invalid],
    };
    const calls = bodyIn([message]).messages[0].tool_calls;
    expect(calls.map((one) => one.function.arguments)).toEqual([raw.function.arguments, invalid.args]);
  });

  test("a call that is also a content block counts once, and a failed result is marked", () => {
    const messages = [
      {
        type: "ai",
        content: [{ type: "tool_use", id: "call_1" }],
        tool_calls: [call],
        response_metadata: { model: "claude-x" },
      },
      { type: "tool", ...fields[2], status: "error" },
    ];
    expect(bodyIn(messages).messages).toEqual([ASSISTANT, { ...RESULT, is_error: true }]);
    expect(exchangeIn(messages).target.provider).toBe("anthropic");
  });

  test("a graph's updates add up to one conversation", () => {
    const updates = ["human", "ai", "tool"].map((type, at) => ({ node: { messages: [{ type, ...fields[at] }] } }));
    expect(bodyIn(jsonLines(...updates))).toEqual({ messages: HISTORY });
  });

  test("streamed chunks are one message", () => {
    const piece = (fields) => ({
      type: "AIMessageChunk",
      id: "run-1",
      content: "",
      tool_call_chunks: [{ index: 0, ...fields }],
    });
    const pasted = jsonLines(piece({ id: "call_1", name: "weather", args: '{"city":' }), piece({ args: '"Oslo"}' }));
    expect(bodyIn(pasted).messages).toEqual([ASSISTANT]);
  });
});

describe("OpenTelemetry", () => {
  const input = [
    { role: "user", parts: [{ type: "text", content: USER.content }] },
    { role: "assistant", parts: [{ type: "tool_call", id: "call_1", name: "weather", arguments: CITY }] },
    { role: "tool", parts: [{ type: "tool_call_response", id: "call_1", response: "Rain" }] },
  ];
  const current = {
    "gen_ai.tool.definitions": JSON.stringify([{ type: "function", ...TOOL }]),
    "gen_ai.input.messages": JSON.stringify(input),
  };
  const indexed = {
    "gen_ai.prompt.10.role": "tool",
    "gen_ai.prompt.10.tool_call_id": "call_1",
    "gen_ai.prompt.10.content": "Rain",
    "gen_ai.prompt.0.content": USER.content,
    "gen_ai.prompt.2.role": "assistant",
    "gen_ai.prompt.2.tool_calls.0.id": "call_1",
    "gen_ai.prompt.2.tool_calls.0.name": "weather",
    "gen_ai.prompt.2.tool_calls.0.arguments": CALL.function.arguments,
    "llm.request.functions.0.name": TOOL.name,
    "llm.request.functions.0.description": TOOL.description,
    "llm.request.functions.0.parameters": JSON.stringify(SCHEMA),
  };
  const tagged = (value) => {
    if (Array.isArray(value)) return { arrayValue: { values: value.map(tagged) } };
    return typeof value === "string" ? { stringValue: value } : { kvlistValue: { values: pairs(value) } };
  };
  const pairs = (object) => Object.entries(object).map(([key, value]) => ({ key, value: tagged(value) }));
  const otlp = (attributes) => ({
    resourceSpans: [{ scopeSpans: [{ spans: [{ name: "chat", attributes: pairs(attributes) }] }] }],
  });

  test.each([
    { attributes: current },
    { attributes: indexed },
    otlp(current),
    otlp(indexed),
    otlp({ ...current, "gen_ai.input.messages": input }),
  ])("reads each spelling of a span (%#)", (span) =>
    expect(bodyIn(span)).toEqual({ messages: HISTORY, tools: [CHAT_TOOL] }),
  );

  test("reads events, on a span or in a log", () => {
    const bodies = [
      ["gen_ai.user.message", USER],
      ["gen_ai.assistant.message", ASSISTANT],
      ["gen_ai.tool.message", { id: "call_1", content: "Rain" }],
      ["gen_ai.choice", { message: REPLY }],
    ];
    const onSpan = bodies.map(([name, body]) => ({
      name,
      attributes: { "gen_ai.event.content": JSON.stringify(body) },
    }));
    const logged = bodies.map(([name, body]) => ({ body, attributes: { "event.name": name } }));
    expect(bodyIn({ attributes: { "gen_ai.system": "openai" }, events: onSpan })).toEqual({
      messages: [...HISTORY, REPLY],
    });
    expect(bodyIn(logged)).toEqual({ messages: [...HISTORY, REPLY] });
  });

  test("a tool is found and edited inside its attribute", () => {
    const { request } = exchangeIn({ attributes: current });
    const path = ["tools", 0, "function"];
    expect(request.placeOf([...path, "parameters"]).pointer).toBe("/attributes/gen_ai.tool.definitions/0/parameters");
    const edited = request.edited([
      { op: "set", path: [...path, "name"], json: '"rain"' },
      { op: "set", path: [...path, "strict"], json: "true" },
    ]);
    expect(bodyIn(edited).tools[0].function).toEqual({ ...TOOL, name: "rain", strict: true });
  });

  test("each span is an exchange, with its error", () => {
    const failed = { attributes: current, status: { status_code: "ERROR", description: "Bad tool." } };
    const exchanges = exchangesIn([{ attributes: current }, { attributes: { "gen_ai.tool.name": "weather" } }, failed]);
    expect(exchanges.map(({ response }) => response?.text)).toEqual([undefined, '{"error":{"message":"Bad tool."}}']);
  });
});

describe("MCP", () => {
  const rpc = (id, fields) => ({ jsonrpc: "2.0", id, ...fields });
  const call = (id) => rpc(id, { method: "tools/call", params: { name: "weather", arguments: CITY } });
  const listed = (id, cursor, name) => [
    rpc(id, { method: "tools/list", params: { cursor } }),
    rpc(id, { result: { tools: [{ name, inputSchema: SCHEMA }] } }),
  ];
  const rain = (id) => rpc(id, { result: { content: [text("Rain")] } });

  test("results are matched by id and placed after their calls, and other methods are ignored", () => {
    const sampling = [rpc(1, { method: "sampling/createMessage" }), rpc(1, { result: { content: text("Hi") } })];
    const traffic = [
      call(1),
      call(2),
      ...sampling,
      rpc(2, { error: { code: -32602, message: "Bad" } }),
      call(3),
      rain(3),
      rain(1),
    ];
    const { messages, tools } = bodyIn(jsonLines(...traffic));
    const gist = (message) =>
      message.tool_calls?.map(({ id }) => id) ?? [message.tool_call_id, message.content, message.is_error];
    expect(messages.map(gist)).toEqual([
      ["1", "2"],
      ["2", "Bad", true],
      ["1", "Rain", undefined],
      ["3"],
      ["3", "Rain", undefined],
    ]);
    expect(tools).toBeUndefined();
  });

  test("pages add up, and a tool that is listed again counts once", () => {
    const traffic = [...listed(1, undefined, "a"), ...listed(2, "next", "b"), ...listed(3, undefined, "a")];
    const { request, target } = exchangeIn(traffic);
    expect(bodyIn(traffic).tools.map((tool) => tool.function.name)).toEqual(["a", "b"]);
    expect(request.placeOf(["tools", 1, "function", "parameters"]).pointer).toBe("/3/result/tools/0/inputSchema");
    expect([request.holds, target.wire]).toEqual(["tools", undefined]);
  });

  test("a result may come as a server-sent event, with an image", () => {
    const result = rpc(1, { result: { content: [{ type: "image", data: "AAAA", mimeType: "image/png" }] } });
    expect(bodyIn(`${JSON.stringify(call(1))}\n\nevent: message\n${events(result)}`).messages[1].content).toEqual([
      IMAGE,
    ]);
  });
});
