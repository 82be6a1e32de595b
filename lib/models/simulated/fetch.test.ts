import { afterEach, describe, expect, test, vi } from "vitest";
import { WIRE_IDS } from "@/lib/session/constants";
import { simulatedFetch } from "./fetch";
import { TOOLS } from "./tools.testing";

const [{ name, description, schema }] = TOOLS;

const BODIES = {
  "openai-chat": (content, stream, limit) => ({
    stream,
    messages: [{ role: "user", content }],
    tools: [{ type: "function", function: { name, description, parameters: schema } }],
    max_completion_tokens: limit,
  }),
  "openai-responses": (input, stream, limit) => ({
    stream,
    input,
    tools: [{ type: "function", name, description, parameters: schema }],
    max_output_tokens: limit,
  }),
  anthropic: (content, stream, limit) => ({
    stream,
    messages: [{ role: "user", content }],
    tools: [{ name, description, input_schema: schema }],
    max_tokens: limit,
  }),
  gemini: (text, _stream, limit) => ({
    contents: [{ role: "user", parts: [{ text }] }],
    tools: [{ functionDeclarations: [{ name, description, parametersJsonSchema: schema }] }],
    generationConfig: { maxOutputTokens: limit },
  }),
};

function post(wire, body, { stream, paced, signal } = {}) {
  const url = `https://simulated.invalid/v1/models/simulated:${stream ? "streamGenerateContent" : "generateContent"}`;
  return simulatedFetch(wire, { paced })(url, { method: "POST", body, signal });
}

function send(wire, { message = "Weather in Oslo and Rome", stream = true, limit, extra, ...options } = {}) {
  return post(wire, JSON.stringify({ ...BODIES[wire](message, stream, limit), ...extra }), { stream, ...options });
}

const textFrom = async (...request) => (await send(...request)).text();

afterEach(() => vi.useRealTimers());

describe.each(WIRE_IDS)("%s", (wire) => {
  const cutOff = {
    "openai-chat": '"length"',
    "openai-responses": '"max_output_tokens"',
    anthropic: '"max_tokens"',
    gemini: '"MAX_TOKENS"',
  }[wire];

  test("the same request gets the same bytes", async () => {
    expect(await textFrom(wire)).toBe(await textFrom(wire));
  });

  test.each([true, false])("the token limit cuts arguments and text short (stream: %s)", async (stream) => {
    expect(await textFrom(wire, { stream })).not.toContain(cutOff);
    const calls = await textFrom(wire, { stream, limit: 3 });
    expect(calls).toContain(cutOff);
    expect(calls).not.toContain("Oslo");
    const words = await textFrom(wire, { stream, limit: 4, message: "Hello" });
    expect(words).toContain(cutOff);
    expect(words).toContain("simulation");
    expect(words).not.toContain("language");
  });

  test.each([
    ["{oops", /not a JSON object/],
    ["{}", /at least one message/],
    ["[".repeat(600), /500 levels/],
  ])("refuses a bad body, case %#", async (body, cause) => {
    const response = await post(wire, body);
    expect(response.status).toBe(400);
    expect((await response.json()).error.message).toMatch(cause);
  });
});

describe("each format's settings are read", () => {
  const geminiChoice = (functionCallingConfig) => ({ toolConfig: { functionCallingConfig } });
  const countCalls = async (wire, message, extra) =>
    (await textFrom(wire, { message, extra, stream: false })).split(`"name":"${name}"`).length - 1;

  test.each([
    ["openai-chat", { tool_choice: "none" }, 0],
    ["openai-responses", { tool_choice: "none" }, 0],
    ["anthropic", { tool_choice: { type: "none" } }, 0],
    ["gemini", geminiChoice({ mode: "NONE" }), 0],
    ["openai-chat", { parallel_tool_calls: false }, 1],
    ["openai-responses", { parallel_tool_calls: false }, 1],
    ["anthropic", { tool_choice: { type: "auto", disable_parallel_tool_use: true } }, 1],
  ])("%s holds back with %j", async (wire, extra, count) => {
    expect(await countCalls(wire, "Weather in Oslo and Rome", extra)).toBe(count);
  });

  test.each([
    ["openai-chat", { tool_choice: "required" }],
    ["openai-chat", { tool_choice: { type: "function", function: { name } } }],
    ["openai-responses", { tool_choice: { type: "function", name } }],
    [
      "openai-responses",
      { tool_choice: { type: "allowed_tools", mode: "required", tools: [{ type: "function", name }] } },
    ],
    ["anthropic", { tool_choice: { type: "any" } }],
    ["anthropic", { tool_choice: { type: "tool", name } }],
    ["gemini", geminiChoice({ mode: "ANY", allowedFunctionNames: [name] })],
  ])("%s is made to call with %j", async (wire, extra) => {
    expect(await countCalls(wire, "Hello", extra)).toBe(1);
  });

  test("a choice of a tool that is not offered is refused", async () => {
    const response = await send("anthropic", { extra: { tool_choice: { type: "tool", name: "absent" } } });
    expect([response.status, (await response.json()).error.message]).toEqual([
      400,
      expect.stringContaining('"absent"'),
    ]);
  });
});

test("arguments stream in fragments, except Gemini's, which come whole in CRLF frames", async () => {
  expect(await textFrom("openai-chat")).toContain('{"arguments":"Oslo"}');
  expect(await textFrom("gemini")).toMatch(/"args":\{"city":"Oslo"\}\},"thoughtSignature":"\w{8}".*\r\n\r\ndata: /);
});

test("pacing starts after a pause and ends within two seconds, however long the response", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const message = `Weather in "${"long ".repeat(5000)}"`;
  const chunks = [];
  let ended = false;
  const { body } = await send("openai-chat", { message, paced: true });
  body.pipeTo(
    new WritableStream({
      write: (chunk) => void chunks.push(chunk),
      close: () => {
        ended = true;
      },
    }),
  );
  await vi.advanceTimersByTimeAsync(100);
  expect(chunks).toHaveLength(0);
  await vi.advanceTimersByTimeAsync(1900);
  expect(ended).toBe(true);
  expect(chunks.length).toBeGreaterThan(50);
  expect(Buffer.concat(chunks).toString()).toBe(await textFrom("openai-chat", { message }));
});

test("an abort rejects the request, or the body once it has begun", async () => {
  await expect(send("anthropic", { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: "AbortError" });
  const controller = new AbortController();
  const reader = (await send("anthropic", { paced: true, signal: controller.signal })).body.getReader();
  await reader.read();
  controller.abort();
  await expect(reader.read()).rejects.toMatchObject({ name: "AbortError" });
});

test("an unknown fault is refused, with the choices", async () => {
  const response = await simulatedFetch("openai-chat")("https://simulated.invalid/v1/chat/completions", {
    method: "POST",
    headers: { "x-simulated-fault": "typo" },
    body: JSON.stringify(BODIES["openai-chat"]("Weather in Oslo")),
  });
  expect(response.status).toBe(400);
  expect((await response.json()).error.message).toMatch(/"typo", but must be quoted-boolean, .* or no-source/);
});
