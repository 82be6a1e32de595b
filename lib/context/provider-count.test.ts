import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { openServer, openUpstream, testProvider, tokenHeader } from "@/lib/cli/servers.testing";
import { finishedExample } from "@/lib/loop/testing";
import { composeRequest } from "@/lib/models/compose/compose";
import { RELAY_PATH, TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { countingRequest } from "./counting-request";
import { upcomingRequest } from "./next-request";
import { countByProvider } from "./provider-count";

const KEY = "the-key-of-this-test";
const ACCESS = { key: KEY, headers: [] };

async function setUp(wire, answer = { input_tokens: 42, totalTokens: 42 }, status = 200) {
  const { origin, received } = await openUpstream((response) =>
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(answer)),
  );
  const connection = {
    kind: "endpoint",
    wire,
    provider: "custom",
    baseUrl: `${origin}/v1`,
    model: "m-1",
    headerNames: [],
  };
  const settings = { stream: true, temperature: 0.5, maxTokens: 99, toolChoice: "auto" };
  const { plan } = upcomingRequest({ ...(await finishedExample(wire)), connection, settings, system: "Be brief." });
  const composed = await composeRequest(plan);
  const seen = (...names) =>
    received.map(({ method, url, headers, body }) => ({
      method,
      url,
      headers: names.map((name) => headers[name]),
      body: JSON.parse(body),
    }));
  return { origin, plan, composed, request: JSON.parse(composed.body), seen };
}

test("Anthropic gets what its SDK sends", async () => {
  const { origin, plan, request, seen } = await setUp("anthropic");
  expect(await countByProvider(plan, ACCESS)).toBe(42);
  const { model, messages, system, tools, tool_choice } = request;
  await new Anthropic({ baseURL: origin, apiKey: KEY }).messages.countTokens({
    model,
    messages,
    system,
    tools,
    tool_choice,
  });
  const [ours, theirs] = seen("x-api-key", "anthropic-version");
  // The headers are those of the request being counted, whose version of the API is older than the SDK's.
  expect(ours).toEqual({ ...theirs, headers: [KEY, "2023-06-01"] });
});

test("OpenAI Responses gets what its SDK sends", async () => {
  const { origin, plan, request, seen } = await setUp("openai-responses");
  expect(await countByProvider(plan, ACCESS)).toBe(42);
  const { model, input, tools, tool_choice } = request;
  await new OpenAI({ baseURL: `${origin}/v1`, apiKey: KEY }).responses.inputTokens.count({
    model,
    input,
    tools,
    tool_choice,
  });
  const [ours, theirs] = seen("authorization", "content-type");
  expect(ours).toEqual(theirs);
});

test("Gemini gets the whole request, at the address of its SDK, which can count only contents", async () => {
  const { origin, plan, request, seen } = await setUp("gemini");
  expect(await countByProvider(plan, ACCESS)).toBe(42);
  const client = new GoogleGenAI({ apiKey: KEY, httpOptions: { baseUrl: origin, apiVersion: "v1" } });
  await client.models.countTokens({ model: "m-1", contents: request.contents });
  const [ours, theirs] = seen("x-goog-api-key", "content-type");
  expect(ours).toEqual({
    ...theirs,
    body: { generateContentRequest: { ...request, ...theirs.body, model: "models/m-1" } },
  });
});

test("Vertex AI takes the same fields unwrapped", async () => {
  const { plan, composed, request } = await setUp("gemini");
  const vertex = { ...plan.connection, baseUrl: "https://aiplatform.googleapis.com/v1/publishers/google" };
  const { toolConfig, ...fields } = request;
  expect(JSON.parse(countingRequest(vertex, composed).body)).toEqual(fields);
});

test("the relay carries it, and adds the key from its environment", async () => {
  const { plan, seen } = await setUp("anthropic");
  const providers = [testProvider("local", plan.connection.baseUrl, ["TEST_KEY"])];
  const server = await openServer({ providers, environment: { TEST_KEY: KEY } });
  const relay = {
    url: new URL(RELAY_PATH, server.launchUrl).href,
    token: tokenHeader(server)[TOKEN_HEADER],
    hasKey: true,
  };
  expect(await countByProvider(plan, { headers: [], relay })).toBe(42);
  expect(seen("x-api-key")).toMatchObject([{ url: "/v1/messages/count_tokens", headers: [KEY] }]);
});

test("Chat Completions has none, and nothing is sent", async () => {
  const { plan, seen } = await setUp("openai-chat");
  await expect(countByProvider(plan, ACCESS)).rejects.toThrow("Chat Completions has no counting endpoint");
  expect(seen()).toEqual([]);
});

test.each([
  [404, { error: { message: "Not found" } }, /no counting endpoint.*404: Not found/],
  [401, { error: { message: `Bad key ${KEY}` } }, /^401: Bad key (?!the-key)/],
  [200, { input_tokens: "many" }, /holds no count/],
])("an answer of %i with %j is a clear error", async (status, answer, words) => {
  const { plan } = await setUp("anthropic", answer, status);
  await expect(countByProvider(plan, ACCESS)).rejects.toThrow(words);
});
