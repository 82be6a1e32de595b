import { describe, expect, test } from "vitest";
import { run, send } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { readingOf } from "@/lib/wire/turn-reading";
import { composeRequest } from "./compose";
import { planRequest } from "./plan";

const endpoint = (wire, model = "some-model", provider = "custom") => ({
  kind: "endpoint",
  wire,
  provider,
  baseUrl: "https://example.invalid/v1",
  model,
  headerNames: [],
});

async function compose(session, fields = {}) {
  const changed = { ...session, ...fields };
  const composed = await composeRequest(planRequest(changed));
  return { ...composed, json: JSON.parse(composed.body), notes: composed.changes.join("\n") };
}

const asked = addTurn(exampleSession(), null, { kind: "user", text: "Hello" });
const withSettings = (connection, settings) => compose(asked, { connection, settings: { stream: false, ...settings } });

test.each([
  ["openai-chat", "/chat/completions", ["model", "messages", "tools"]],
  ["openai-responses", "/responses", ["model", "input", "store", "tools"]],
  ["anthropic", "/messages", ["model", "max_tokens", "messages", "tools"]],
  ["gemini", "/models/some-model:generateContent", ["contents", "tools"]],
])("%s sends nothing that was left unset, except what is listed", async (wire, path, fields) => {
  const request = await withSettings(endpoint(wire), {});
  expect(request.path).toBe(path);
  expect(Object.keys(request.json)).toEqual(fields);
  expect(request.changes).toHaveLength(fields.filter((field) => field === "store" || field === "max_tokens").length);
  expect(request.json.max_tokens).toBe(wire === "anthropic" ? 4096 : undefined);
  expect(request.body).not.toMatch(/strict|eager/);
});

test.each([
  [
    "openai-chat",
    {
      max_tokens: 99,
      temperature: 0,
      parallel_tool_calls: false,
      tool_choice: { type: "function", function: { name: "get_weather" } },
    },
  ],
  [
    "openai-responses",
    {
      max_output_tokens: 99,
      temperature: 0,
      parallel_tool_calls: false,
      tool_choice: { type: "function", name: "get_weather" },
    },
  ],
  [
    "anthropic",
    {
      max_tokens: 99,
      temperature: 0,
      tool_choice: { type: "tool", name: "get_weather", disable_parallel_tool_use: true },
    },
  ],
  [
    "gemini",
    {
      generationConfig: { maxOutputTokens: 99, temperature: 0 },
      toolConfig: { functionCallingConfig: { mode: "ANY", allowedFunctionNames: ["get_weather"] } },
    },
  ],
])("%s carries each setting", async (wire, expected) => {
  const settings = { maxTokens: 99, temperature: 0, parallelCalls: false, toolChoice: { name: "get_weather" } };
  const request = await withSettings(endpoint(wire), settings);
  expect(request.json).toMatchObject(expected);
  expect(request.notes.includes("Parallel calls is not sent")).toBe(wire === "gemini");
});

describe.each(WIRE_IDS)("%s", (wire) => {
  test("keeps every keyword of a schema as typed", async () => {
    const schema =
      '{"type":"object","propertyNames":{"pattern":"^(?!x)"},"properties":{"2":{"maximum":9223372036854775807},"1":{"const":1.0}},"$defs":{}}';
    const tools = [{ id: 0, enabled: true, definition: `{"name":"t", "strict":true, "parameters":${schema}}` }];
    const request = await compose(asked, {
      connection: endpoint(wire, wire === "anthropic" ? "claude-opus-5-6" : "gpt-5.4", "openai"),
      tools,
    });
    expect(request.body).toContain(schema);
    expect(wire === "gemini" ? request.notes : request.body).toContain(
      wire === "gemini" ? "`strict` is left out" : '"strict":true',
    );
  });

  test("sends the system prompt, and tool choice none with the tools", async () => {
    const request = await compose(asked, {
      connection: endpoint(wire),
      system: "Be brief.",
      settings: { stream: true, toolChoice: "none" },
    });
    expect(request.body).toContain("Be brief.");
    expect(request.body).toMatch(/"none"|"NONE"/);
    expect(request.body).toContain("get_weather");
  });

  test("gives reasoning state back to the model that made it, and to no other", async () => {
    const host = inlineHost({
      ...exampleSession(),
      connection: { kind: "simulated", wire },
      settings: { stream: true, reasoning: "low" },
    });
    await run(host);
    const session = { ...host.session(), head: 2 };
    const [state] = /"(signature|thoughtSignature|encrypted_content|reasoning_content)":"[^"]+"/.exec(
      readingOf(session.turns[1]).assembled,
    );
    expect((await compose(session)).body).toContain(state);
    const elsewhere = await compose(session, { connection: endpoint(wire) });
    expect(elsewhere.body).not.toContain(state);
    expect(elsewhere.notes).toContain("Only their text and calls carry over");
  });

  test.each(WIRE_IDS)("hands a conversation over to %s", async (next) => {
    const host = inlineHost({ ...exampleSession(), connection: { kind: "simulated", wire } });
    await send(host);
    host.update((session) => ({ ...session, connection: { kind: "simulated", wire: next } }));
    await run(host);
    expect(readingOf(host.session().turns[3]).parts[0].text).toMatch(/Paris.*light rain/);
  });
});

test("what the SDK drops or changes for a model is listed", async () => {
  const forced = await withSettings(endpoint("anthropic", "claude-opus-5-6", "anthropic"), {
    toolChoice: "required",
    temperature: 1,
  });
  expect(forced.notes).toMatch(/temperature is not supported[\s\S]*'required' is not supported/);
  const chat = await withSettings(endpoint("openai-chat", "gpt-5.4", "openai"), {});
  expect(chat.notes).toContain('`reasoning_effort: "none"` is added');
});

test("extra body fields merge last, keep their text, and can remove a field", async () => {
  const extraBody = '{ "generationConfig": { "seed": 9007199254740993 }, "tools": null, /* why not */ }';
  const request = await withSettings(endpoint("gemini"), { temperature: 0, extraBody });
  expect(request.body).toContain('"generationConfig":{"temperature":0,"seed":9007199254740993}');
  expect(request.json.tools).toBeUndefined();
});

test("an id that the next provider would refuse is replaced in call and result alike, and listed", async () => {
  const host = inlineHost(exampleSession());
  await run(host);
  const { json, notes } = await compose(host.session(), {
    head: 2,
    connection: endpoint("openai-chat", "m", "mistral"),
  });
  const { id } = json.messages[1].tool_calls[0];
  expect(id).toMatch(/^[a-z\d]{9}$/);
  expect(json.messages[2].tool_call_id).toBe(id);
  expect(notes).toContain(id);
  expect(json.stream_options).toBeUndefined();
});

test.each([
  ['{"a": 1.0}', false, '{"a": 1.0}'],
  ["[1.0]", false, '{"output":[1.0]}'],
  ["Sunny", false, '{"output":"Sunny"}'],
  ["Down", true, '{"error":"Down"}'],
])("Gemini gets the result %s as an object", async (text, isError, response) => {
  const host = inlineHost({ ...exampleSession(), connection: { kind: "simulated", wire: "gemini" } });
  await send(host);
  const answered = addTurn(host.session(), 1, {
    kind: "result",
    call: { turn: 1, index: 0 },
    source: "hand-written",
    text,
    isError,
  });
  const request = await compose(answered);
  expect(request.body).toContain(`"response":${response}`);
  expect(request.notes.includes("wrapped")).toBe(response !== text);
});
