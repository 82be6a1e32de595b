import { expect, test } from "vitest";
import { openUpstream } from "@/lib/cli/test-servers";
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
  expect(await listModels(endpoint, { key: "the-key", headers: [] })).toEqual(["chatty"]);
  expect(received).toMatchObject([{ method: "GET", url, headers }]);
});
