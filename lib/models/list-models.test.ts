import { expect, test } from "vitest";
import { openUpstream } from "@/lib/cli/servers.testing";
import { listModels } from "./list-models";

const GEMINI_MODELS = [
  { name: "models/chatty", supportedGenerationMethods: ["generateContent"] },
  { name: "models/embedder", supportedGenerationMethods: ["embedContent"] },
];

test.each([
  ["openai-responses", { data: [{ id: "chatty" }] }, "/v1/models", { authorization: "Bearer the-key" }],
  [
    "anthropic",
    { data: [{ id: "chatty" }] },
    "/v1/models?limit=1000",
    { "x-api-key": "the-key", "anthropic-version": "2023-06-01" },
  ],
  ["gemini", { models: GEMINI_MODELS }, "/v1/models?pageSize=1000", { "x-goog-api-key": "the-key" }],
])("%s lists the models that can hold a conversation", async (wire, listing, url, headers) => {
  const { origin, received } = await openUpstream((response) => response.end(JSON.stringify(listing)));
  const endpoint = { kind: "endpoint", wire, provider: "custom", baseUrl: `${origin}/v1`, model: "", headerNames: [] };
  expect(await listModels(endpoint, { key: "the-key", headers: [] })).toEqual([{ id: "chatty" }]);
  expect(received).toMatchObject([{ method: "GET", url, headers }]);
});

test.each([
  [
    { inputTokenLimit: 9000, outputTokenLimit: 10 },
    { tokens: 9000, isInputOnly: true },
  ],
  [{ max_input_tokens: 9000, max_tokens: 10 }, { tokens: 9000 }],
  [{ context_length: 9000 }, { tokens: 9000 }],
  [{ max_model_len: 9000 }, { tokens: 9000 }],
  [{ meta: { n_ctx: 9000, n_ctx_train: 131072 } }, { tokens: 9000 }],
  [{ meta: { n_ctx_train: 131072 } }, undefined],
  [{ max_input_tokens: null, context_length: "large", max_model_len: 0 }, undefined],
])("a model listed with %j has the window %j", async (fields, window) => {
  const { origin } = await openUpstream((response) => response.end(JSON.stringify({ data: [{ id: "m", ...fields }] })));
  const endpoint = { kind: "endpoint", wire: "openai-chat", provider: "custom", baseUrl: origin, headerNames: [] };
  expect(await listModels(endpoint, { headers: [] })).toEqual([{ id: "m", window }]);
});
