import { expect, test } from "vitest";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { composeRequest } from "./compose";
import { planRequest } from "./plan";
import { writeHistory } from "./write-history";

const BROWSER = { kind: "browser", wire: "openai-chat", model: "m" };
const endpoint = (wire, provider = "custom") => ({
  ...BROWSER,
  kind: "endpoint",
  wire,
  provider,
  baseUrl: "https://example.invalid/v1",
  headerNames: [],
});

async function compose(connection, logprobs) {
  const session = { ...exampleSession(), connection, settings: { stream: true, logprobs } };
  return composeRequest(planRequest(addTurn(session, null, { kind: "user", text: "Hello" })));
}

test.each([
  [endpoint("openai-chat"), { logprobs: true, top_logprobs: 5 }],
  [endpoint("openai-chat", "llama.cpp"), { n_probs: 5 }],
  [endpoint("openai-responses"), { include: ["message.output_text.logprobs"], top_logprobs: 5 }],
  [endpoint("gemini"), { generationConfig: { responseLogprobs: true, logprobs: 5 } }],
])("an endpoint is asked in its own spelling, and only when the setting is on: %#", async (connection, fields) => {
  expect(JSON.parse((await compose(connection, true)).body)).toMatchObject(fields);
  expect((await compose(connection, undefined)).body).not.toMatch(/probs/i);
});

test.each([endpoint("anthropic"), { kind: "simulated", wire: "openai-chat" }])(
  "where there are none, the request says so: %#",
  async (connection) => {
    const { body, changes } = await compose(connection, true);
    expect(body).not.toContain("logprobs");
    expect(changes.join()).toContain("Token probabilities are not asked for");
  },
);

test("the model in the browser is asked until the setting is switched off", async () => {
  expect(JSON.parse((await compose(BROWSER, undefined)).body).logprobs).toBe(true);
  expect((await compose(BROWSER, false)).body).not.toContain("logprobs");
});

const logprobs = [{ token: "Hi", logprob: -0.125 }];

test.each([
  ["openai-chat", { choices: [{ message: { role: "assistant", content: "Hi" }, logprobs: { content: logprobs } }] }],
  ["openai-responses", { output: [{ type: "message", content: [{ type: "output_text", text: "Hi", logprobs }] }] }],
  [
    "gemini",
    { candidates: [{ content: { parts: [{ text: "Hi" }] }, logprobsResult: { chosenCandidates: logprobs } }] },
  ],
])("%s sends no probabilities back", (wire, response) => {
  const [{ items }] = writeHistory(wire, [{ kind: "own", assembled: JSON.stringify(response), turns: [1] }]);
  expect(items.join()).toContain('"Hi"');
  expect(items.join()).not.toContain("-0.125");
});
