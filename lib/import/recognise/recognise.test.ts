import { describe, expect, test } from "vitest";
import { UnreadablePaste } from "../text/paste";
import { recognise } from "./recognise";
import {
  ASSISTANT,
  bodyIn,
  CALL,
  CALL_ITEM,
  callsInResponse,
  ERROR,
  events,
  exchangeIn,
  exchangesIn,
  GEMINI_TURN,
  jsonLines,
  REQUEST,
  RESPONSE,
  RESULT,
  SCHEMA,
  TOOL,
  TOOL_RESULT,
  TOOL_USE,
  textOf,
  USER,
} from "./samples.testing";
import { targetOf } from "./target";

const ANTHROPIC_TOOL = { name: "weather", input_schema: SCHEMA };
const ANTHROPIC_TURNS = [USER, { role: "assistant", content: [TOOL_USE] }, { role: "user", content: [TOOL_RESULT] }];
const CLAUDE = { model: "claude-haiku-4-5", max_tokens: 100 };
const chunk = (delta, finish_reason = null, id = "c1") => ({ id, choices: [{ index: 0, delta, finish_reason }] });
const CHUNKS = [
  chunk({ tool_calls: [{ index: 0, id: "call_1", function: { name: "weather", arguments: '{"city":' } }] }),
  chunk({ tool_calls: [{ index: 0, function: { arguments: '"Oslo"}' } }] }),
  chunk({}, "tool_calls"),
];
const ANTHROPIC_EVENTS = [
  { type: "message_start", message: { id: "msg_1", role: "assistant", content: [] } },
  { type: "content_block_start", index: 0, content_block: { ...TOOL_USE, input: {} } },
  { type: "content_block_delta", index: 0, delta: { type: "input_json_delta", partial_json: '{"city":"Oslo"}' } },
  { type: "message_stop" },
];
const OSLO = ['weather {"city":"Oslo"}'];

test.each([
  ["openai-chat-request", REQUEST],
  ["anthropic-request", { ...CLAUDE, messages: [USER] }],
  ["openai-responses-request", { model: "gpt-5", input: "Hi" }],
  ["gemini-request", { contents: [{ parts: [{ text: "Hi" }] }] }],
  ["gemini-request", { model: "gemini-2.5-flash", contents: "Hi", config: { tools: [] } }],
  ["openai-chat-messages", [USER, ASSISTANT, RESULT]],
  ["openai-chat-messages", { messages: [USER, ASSISTANT] }],
  ["openai-chat-messages", jsonLines(USER, { level: "info" }, ASSISTANT)],
  ["anthropic-messages", ANTHROPIC_TURNS],
  ["anthropic-messages", [USER, { type: "message", role: "assistant", content: [TOOL_USE], stop_reason: "tool_use" }]],
  ["openai-responses-messages", [USER, CALL_ITEM]],
  ["gemini-messages", [GEMINI_TURN]],
  ["openai-chat-messages", ASSISTANT],
  ["openai-chat-messages", CALL],
  ["anthropic-messages", [{ type: "text", text: "Looking." }, TOOL_USE]],
  ["openai-responses-messages", CALL_ITEM],
  ["gemini-messages", GEMINI_TURN.parts[0]],
  ["openai-chat-tools", REQUEST.tools],
  ["openai-responses-tools", { tools: [{ type: "web_search" }, { type: "function", ...TOOL }] }],
  ["anthropic-tools", ANTHROPIC_TOOL],
  ["gemini-tools", [{ function_declarations: [TOOL] }]],
  ["gemini-tools", [{ name: "weather", parameters: { type: "OBJECT" } }]],
  ["tools", { tools: [{ name: "weather", inputSchema: SCHEMA }] }],
  ["tools", { ...ANTHROPIC_TOOL, annotations: null }],
  ["tool-calls", CALL.function],
  ["tools", TOOL],
  ["tools", SCHEMA],
  ["openai-chat-response", RESPONSE],
  ["anthropic-response", { type: "message", role: "assistant", content: [TOOL_USE], stop_reason: "tool_use" }],
  ["openai-responses-response", { object: "response", model: "gpt-5", output: [CALL_ITEM], tools: [TOOL] }],
  ["gemini-response", { candidates: [{ content: GEMINI_TURN }] }],
  ["error", ERROR],
  ["error", { detail: "Not authenticated" }],
  ["error", { object: "error", message: "Bad tool.", type: "BadRequestError" }],
  ["anthropic-error", { type: "error", error: { type: "overloaded_error", message: "Overloaded" } }],
  ["gemini-error", [{ error: { code: 400, message: "Bad tool.", status: "INVALID_ARGUMENT" } }]],
  ["model-text", 'Let me look.\n<tool_call>{"name": "weather", "arguments": {"city": "Oslo"}}</tool_call>'],
  ["model-text", '<|python_tag|>{"name": "add", "parameters": {"name": "a", "description": "b"}}'],
  [
    "model-text",
    '<tool_call>{"name": "chat", "arguments": {"messages": [{"role": "user", "content": "Hi"}]}}</tool_call>',
  ],
])("finds %s (%#)", (format, pasted) => {
  expect(exchangesIn(pasted).map((exchange) => exchange.format)).toEqual([format]);
});

describe("a body with signs of both Chat and Anthropic", () => {
  test.each([
    ["a tool message sent to Claude", "anthropic", { ...CLAUDE, tools: [ANTHROPIC_TOOL], messages: [USER, RESULT] }],
    ["Chat's tools sent to Claude", "anthropic", { ...REQUEST, ...CLAUDE, system: "Be brief." }],
    ["a system role sent to Claude", "anthropic", { ...CLAUDE, messages: [{ role: "system", content: "Hi" }, USER] }],
    ["Claude behind a Chat proxy", "openai-chat", { ...REQUEST, ...CLAUDE, messages: [USER, ASSISTANT, RESULT] }],
    ["Anthropic's blocks sent to OpenAI", "openai-chat", { ...REQUEST, messages: ANTHROPIC_TURNS }],
    ["another model behind Messages", "anthropic", { model: "qwen3", max_tokens: 9, messages: ANTHROPIC_TURNS }],
    ["whatever the URL says", "anthropic", { url: "https://api.anthropic.com/v1/messages", body: REQUEST }],
  ])("%s is %s", (_, wire, pasted) => {
    expect(exchangeIn(pasted).request.wire).toBe(wire);
  });
});

describe("streams", () => {
  const snakeCase = { candidates: [{ content: { parts: [{ function_call: GEMINI_TURN.parts[0].functionCall }] } }] };
  test.each([
    ["openai-chat", events(...CHUNKS)],
    ["openai-chat", CHUNKS],
    ["openai-chat", jsonLines(...CHUNKS.map((data) => ({ level: "debug", data })))],
    ["openai-chat", JSON.stringify(CHUNKS).replaceAll("tool_calls", "toolCalls")],
    ["openai-chat", jsonLines(...CHUNKS.map(({ choices }) => choices[0].delta))],
    ["anthropic", events(...ANTHROPIC_EVENTS)],
    ["anthropic", jsonLines(...ANTHROPIC_EVENTS)],
    ["openai-responses", [{ type: "response.output_item.done", output_index: 0, item: CALL_ITEM }]],
    ["gemini", [snakeCase, { candidates: [{ finish_reason: "STOP" }] }]],
  ])("reads %s (%#)", (wire, pasted) => {
    const exchanges = exchangesIn(pasted);
    expect(exchanges.map(({ format }) => format)).toEqual([`${wire}-stream`]);
    expect(callsInResponse(exchanges[0])).toEqual(OSLO);
  });

  test("reads chunks that an SDK printed, and ends them only if they finished", () => {
    const printed = (finish) =>
      `ChatCompletionChunk(id='c1', choices=[Choice(delta=ChoiceDelta(content='Hi', tool_calls=None), finish_reason=${finish}, index=0)])\n`;
    expect(exchangeIn(printed("None") + printed("'stop'")).response.text).toMatch(/\[DONE\]\n\n$/);
    expect(exchangeIn(printed("None") + printed("None")).response.text).not.toContain("[DONE]");
  });

  test("parts responses that follow one another", () => {
    const done = "data: [DONE]\n\n";
    expect(exchangesIn(`${events(...CHUNKS)}${done}${events(...CHUNKS)}${done}`).map(callsInResponse)).toEqual([
      OSLO,
      OSLO,
    ]);
    expect(exchangesIn([...CHUNKS, chunk({ content: "Rain" }, "stop", "c2")]).map(callsInResponse)).toEqual([OSLO, []]);
  });

  test.each([events(...CHUNKS), jsonLines(...CHUNKS)])("places a frame in the text (%#)", (text) => {
    const { start, end } = exchangeIn(text).response.placeOf(1).span;
    expect(text.slice(start, end).replace("data: ", "")).toBe(JSON.stringify(CHUNKS[1]));
  });
});

describe("wrappers", () => {
  const url = "https://api.groq.com/openai/v1/chat/completions";

  test("a HAR file gives the URL and the status, and pointers go on inside its strings", () => {
    const request = { url, postData: { text: JSON.stringify(REQUEST) } };
    const entries = [{ request, response: { status: 400, content: { text: JSON.stringify(ERROR) } } }];
    const exchange = exchangeIn({ log: { entries } });
    expect(exchange).toMatchObject({
      target: { provider: "groq" },
      baseUrl: "https://api.groq.com/openai/v1",
      response: { status: 400 },
    });
    expect(exchange.request.placeOf(["tools", 0]).pointer).toBe("/log/entries/0/request/postData/text/tools/0");
  });

  test("a stream in a record's string answers the record's request", () => {
    expect(callsInResponse(exchangeIn({ request: REQUEST, response: events(...CHUNKS) }))).toEqual(OSLO);
  });

  test("an error belongs to its record's request, whatever the order of the keys", () => {
    const exchanges = exchangesIn(jsonLines({ ...ERROR, request: REQUEST }, { request: REQUEST, response: RESPONSE }));
    expect(exchanges.map(({ response }) => JSON.parse(response.text))).toEqual([ERROR, RESPONSE]);
  });

  test("a batch's output is paired by id", () => {
    const asked = (custom_id) => ({ custom_id, url: "/v1/chat/completions", body: REQUEST });
    const answered = (custom_id, status_code, body) => ({ custom_id, response: { status_code, body }, error: null });
    const exchanges = exchangesIn(
      jsonLines(asked("a"), asked("b"), answered("b", 400, ERROR), answered("a", 200, RESPONSE)),
    );
    expect(exchanges.map(({ response }) => response.status)).toEqual([200, 400]);
  });

  test("the OpenAI Python SDK's debug log", () => {
    const log = [
      "DEBUG Request options: {'method': 'post', 'url': '/chat/completions', 'files': None, 'json_data': {'messages': [{'role': 'user', 'content': 'Hi'}], 'model': 'llama'}}",
      `INFO HTTP Request: POST ${url} "HTTP/1.1 400 Bad Request"`,
      "openai.BadRequestError: Error code: 400 - {'error': {'message': 'Bad tool.', 'param': None}}",
    ];
    expect(exchangesIn(log.join("\n"))).toMatchObject([{ target: { provider: "groq" }, response: { status: 400 } }]);
  });

  test("an error of which only the message was printed", () => {
    const { response } = exchangeIn(`${textOf(REQUEST)}\nBadRequestError: 400 Invalid schema.\n    at send (a.js:1:1)`);
    expect(response).toMatchObject({ status: 400, text: '{"error":{"message":"Invalid schema."}}' });
  });

  test("each curl command keeps its own URL, before or after its body", () => {
    const body = `-d '${JSON.stringify(REQUEST)}'`;
    const other = "https://api.mistral.ai/v1/chat/completions";
    for (const text of [`curl ${url} ${body}\ncurl ${other} ${body}`, `curl ${body} ${url}\ncurl ${body} ${other}`]) {
      expect(exchangesIn(text).map(({ target }) => target.provider)).toEqual(["groq", "mistral"]);
    }
  });

  test("messages and tools that were printed apart make one request", () => {
    expect(bodyIn(jsonLines(REQUEST.tools, [USER]))).toEqual({ messages: [USER], tools: REQUEST.tools });
  });

  test("a stray error in a log does not come between a request and its response", () => {
    const [exchange] = exchangesIn(
      jsonLines({ body: REQUEST }, { level: "warn", error: "cache miss" }, { body: RESPONSE }),
    );
    expect(callsInResponse(exchange)).toEqual(OSLO);
  });

  test("a cut is kept if it is in the request, and not if it is elsewhere", () => {
    const { cuts } = recognise("{ socket: { pool: { a: [Object] } }, body: { model: 'm', messages: [ [Object] ] } }");
    expect(cuts.map(({ pointer }) => pointer)).toEqual(["/body/messages/0"]);
  });
});

describe("the way back", () => {
  test("a request is kept as it was written", () => {
    const text = '{"model":"m", "seed":12345678901234567890, "x":1.0, "messages":[{"role":"user","content":"Hi"}]}';
    expect(exchangeIn(text).request.body.text).toBe(text);
  });

  test("a bare list has pointers and edits of its own", () => {
    const { request } = exchangeIn([USER, ASSISTANT]);
    expect(request.placeOf(["messages", 1, "tool_calls", 0]).pointer).toBe("/1/tool_calls/0");
    const edited = request.edited([{ op: "insert", path: ["messages", 2], json: JSON.stringify(RESULT) }]);
    expect(JSON.parse(edited)).toEqual([USER, ASSISTANT, RESULT]);
  });

  test("a message is added beside its neighbour in a log", () => {
    const { request } = exchangeIn(jsonLines(USER, { level: "info" }, ASSISTANT, USER));
    const edited = request.edited([{ op: "insert", path: ["messages", 2], json: JSON.stringify(RESULT) }]);
    expect(edited.split("\n").map((line) => JSON.parse(line))).toEqual([
      USER,
      { level: "info" },
      ASSISTANT,
      RESULT,
      USER,
    ]);
  });

  test("a bare schema is named by its title, and edited where it stands", () => {
    const { request, target } = exchangeIn({ title: "Get Weather", ...SCHEMA });
    const path = ["tools", 0, "function", "parameters", "required"];
    expect([target.wire, request.body.at("tools", 0, "function", "name").string]).toEqual([undefined, "Get_Weather"]);
    expect(request.placeOf(path).pointer).toBe("/required");
    expect(JSON.parse(request.edited([{ op: "remove", path }]))).not.toHaveProperty("required");
  });

  test("an SDK's camel case is respelled, but not the user's own keys", () => {
    const tools = [{ type: "function", function: { name: "a", parameters: { properties: { cityName: {} } } } }];
    const pasted = { model: "mistral-small-latest", tools, messages: [{ role: "assistant", toolCalls: [CALL] }] };
    expect(bodyIn(pasted)).toEqual({ ...pasted, messages: [{ role: "assistant", tool_calls: [CALL] }] });
    expect(exchangeIn(pasted).request.placeOf(["messages", 0, "tool_calls", 0]).pointer).toBe(
      "/messages/0/toolCalls/0",
    );
  });
});

describe("the target", () => {
  test.each([
    ["openai", { model: "o3-mini" }],
    ["openai", { model: "my-deployment", url: "https://x.openai.azure.com/openai/v1/chat/completions" }],
    ["anthropic", { model: "us.anthropic.claude-sonnet-4-5-v1:0" }],
    ["mistral", { model: "mistral-large-2411" }],
    ["openrouter", { model: "gpt-4o", url: "https://openrouter.ai/api/v1/chat/completions" }],
    ["ollama", { model: "qwen3", url: "http://127.0.0.1:11434/v1/chat/completions" }],
    [undefined, { model: "gpt-oss-120b" }],
    [undefined, { model: "openai/gpt-4o" }],
    [undefined, { model: "mistral:7b" }],
    [undefined, { model: "deepseek-r1", url: "https://api.openai.com.example.org/v1/chat/completions" }],
  ])("is %s for %o", (provider, known) => {
    expect(targetOf({ wire: "openai-chat", ...known }).provider).toBe(provider);
  });

  test("Gemini's model is in the URL, and its key stays out of the base URL", () => {
    const base = "https://generativelanguage.googleapis.com/v1beta";
    const url = `${base}/models/gemini-3-pro:streamGenerateContent?alt=sse&key=planted`;
    const { target, baseUrl } = exchangeIn({ url, body: { contents: [GEMINI_TURN] } });
    expect([target, baseUrl]).toEqual([{ wire: "gemini", provider: "google", model: "gemini-3-pro" }, base]);
  });

  test("the user's provider wins", () => {
    expect(exchangeIn(REQUEST, "groq").target).toEqual({ wire: "openai-chat", provider: "groq", model: "gpt-4o" });
  });
});

test.each([
  ["It broke on turn seven.", /No data and no tool call/],
  [{ name: "app", version: "1.0.0", description: "An app." }, /an object with `name`, `version`, `description`/],
  [[], /an empty list/],
  [{ jsonrpc: "2.0", id: 1, method: "ping" }, /no `tools\/call`/],
  [{ attributes: { "gen_ai.request.model": "gpt-4o" } }, /hold no messages/],
  [events({ type: "tool-input-start", toolCallId: "a" }), /events from line 1/],
  [{ messages: [{ role: "assistant", content: [{ toolUse: { name: "a" } }] }] }, /Converse/],
  [{ tools: Array.from({ length: 10_001 }, () => ({ name: "a" })) }, /10,000 tools/],
])("says why it cannot use a paste (%#)", (pasted, cause) => {
  expect(() => recognise(textOf(pasted))).toThrow(UnreadablePaste);
  expect(() => recognise(textOf(pasted))).toThrow(cause);
});
