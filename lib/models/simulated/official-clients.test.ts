import { once } from "node:events";
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import { type ServerType, serve } from "@hono/node-server";
import OpenAI from "openai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { simulatedFetch } from "./fetch";
import { TOOLS } from "./tools.testing";

const [{ name, description, schema }] = TOOLS;
const model = "simulated";
const QUESTION = "What's the weather in Zürich and Atlantis, in celsius?";
const ARGUMENTS = [
  { city: "Zürich", unit: "celsius" },
  { city: "Atlantis", unit: "celsius" },
];
const SUCCESS = { temperature: 4 };
const FAILURE = "No such city";
const ANSWER = "For Zürich, the temperature is 4.\n\n`get_weather` failed for Atlantis: No such city.";
const REASONING = expect.stringContaining("`get_weather` is the best match");
const OPAQUE = expect.stringMatching(/^\w{8}$/);
const OPENAI_RESULTS = [SUCCESS, { error: FAILURE }].map((result) => JSON.stringify(result));

let server: ServerType;
const baseUrl = (wire) => `http://127.0.0.1:${server.address().port}/${wire}`;

beforeAll(async () => {
  const fetch = (request) => simulatedFetch(new URL(request.url).pathname.split("/")[1])(request);
  server = serve({ fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
});

afterAll(() => {
  server.closeAllConnections();
  server.close();
});

describe.each([true, false])("a whole loop through the official client (stream: %s)", (stream) => {
  test("OpenAI Chat Completions", async () => {
    const { completions } = new OpenAI({ apiKey: "none", baseURL: baseUrl("openai-chat") }).chat;
    const messages = [{ role: "user", content: QUESTION }];
    const request = {
      model,
      messages,
      tools: [{ type: "function", function: { name, description, parameters: schema } }],
    };
    const next = () =>
      stream
        ? completions.stream({ ...request, stream_options: { include_usage: true } }).finalChatCompletion()
        : completions.create(request);

    const {
      choices: [first],
      usage,
    } = await next();
    const calls = first.message.tool_calls;
    expect(first.finish_reason).toBe("tool_calls");
    expect(calls.map((call) => JSON.parse(call.function.arguments))).toEqual(ARGUMENTS);
    expect(usage.completion_tokens).toBeGreaterThan(10);

    messages.push(
      first.message,
      ...calls.map(({ id }, n) => ({ role: "tool", tool_call_id: id, content: OPENAI_RESULTS[n] })),
    );
    const [second] = (await next()).choices;
    expect(second).toMatchObject({ finish_reason: "stop", message: { content: ANSWER } });

    messages.push(second.message, { role: "user", content: QUESTION });
    const again = (await next()).choices[0].message.tool_calls;
    expect(new Set([...calls, ...again].map(({ id }) => id)).size).toBe(4);
  });

  test("OpenAI Responses", async () => {
    const { responses } = new OpenAI({ apiKey: "none", baseURL: baseUrl("openai-responses") });
    const input = [{ role: "user", content: QUESTION }];
    const request = {
      model,
      input,
      tools: [{ type: "function", name, description, parameters: schema }],
      reasoning: { effort: "low" },
    };
    const next = () => (stream ? responses.stream(request).finalResponse() : responses.create(request));

    const first = await next();
    const [reasoning, ...calls] = first.output;
    expect(reasoning).toMatchObject({ summary: [{ text: REASONING }], encrypted_content: OPAQUE });
    expect(calls.map((call) => JSON.parse(call.arguments))).toEqual(ARGUMENTS);
    expect(first.usage.output_tokens).toBeGreaterThan(first.usage.output_tokens_details.reasoning_tokens);

    input.push(
      ...first.output,
      ...calls.map(({ call_id }, n) => ({ type: "function_call_output", call_id, output: OPENAI_RESULTS[n] })),
    );
    expect(await next()).toMatchObject({ status: "completed", output_text: ANSWER });
  });

  test("Anthropic Messages", async () => {
    const client = new Anthropic({ apiKey: "none", baseURL: baseUrl("anthropic") });
    const messages = [{ role: "user", content: QUESTION }];
    const request = {
      model,
      messages,
      max_tokens: 4096,
      tools: [{ name, description, input_schema: schema }],
      thinking: { type: "adaptive" },
    };
    const next = () => (stream ? client.messages.stream(request).finalMessage() : client.messages.create(request));

    const first = await next();
    const [thinking, ...calls] = first.content;
    expect(first.stop_reason).toBe("tool_use");
    expect(thinking).toMatchObject({ thinking: REASONING, signature: OPAQUE });
    expect(calls.map((call) => call.input)).toEqual(ARGUMENTS);
    expect(first.usage.output_tokens).toBeGreaterThan(10);

    const content = [
      { type: "tool_result", tool_use_id: calls[0].id, content: JSON.stringify(SUCCESS) },
      { type: "tool_result", tool_use_id: calls[1].id, content: FAILURE, is_error: true },
    ];
    messages.push({ role: "assistant", content: first.content }, { role: "user", content });
    expect(await next()).toMatchObject({ stop_reason: "end_turn", content: [{ type: "thinking" }, { text: ANSWER }] });
  });

  test("Gemini", async () => {
    const client = new GoogleGenAI({ apiKey: "none", vertexai: false, httpOptions: { baseUrl: baseUrl("gemini") } });
    // The client sends `parameters` with its types in upper case.
    const tools = [{ functionDeclarations: [{ name, description, parameters: structuredClone(schema) }] }];
    const chat = client.chats.create({ model, config: { tools, thinkingConfig: { includeThoughts: true } } });
    const next = async (message) => {
      const chunks = [];
      for await (const chunk of stream
        ? await chat.sendMessageStream({ message })
        : [await chat.sendMessage({ message })])
        chunks.push(chunk);
      return { last: chunks.at(-1), parts: chunks.flatMap(({ candidates }) => candidates[0].content.parts) };
    };
    const textOf = (parts, thought) => parts.map((part) => (part.thought === thought ? part.text : "")).join("");

    const first = await next(QUESTION);
    const calls = first.parts.filter((part) => part.functionCall);
    expect(textOf(first.parts, true)).toEqual(REASONING);
    expect(calls.map((part) => part.functionCall.args)).toEqual(ARGUMENTS);
    expect(calls[0].thoughtSignature).toEqual(OPAQUE);
    expect(first.last.usageMetadata.candidatesTokenCount).toBeGreaterThan(10);

    const responses = [{ output: SUCCESS }, { error: FAILURE }];
    const second = await next(responses.map((response) => ({ functionResponse: { name, response } })));
    expect(textOf(second.parts, undefined)).toBe(ANSWER);
    expect(second.last.candidates[0].finishReason).toBe("STOP");
  });
});
