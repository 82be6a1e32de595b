import { describe, expect, test } from "vitest";
import { WIRE_IDS } from "@/lib/session/constants";
import { readResponse } from "@/lib/wire/reader";
import { dataFrame } from "@/lib/wire/reply";
import { compareWithSdk } from "./compare";
import { readWithSdk } from "./read-with-sdk";

async function differences(body, { wire = "openai-chat", ...more } = {}) {
  const connection = { kind: "simulated", wire };
  const theirs = await readWithSdk({ connection, status: 200, body, tools: [{ name: "f" }, { name: "g" }], ...more });
  const rows = compareWithSdk(readResponse(wire, body), theirs);
  return rows.flatMap(({ label, difference }) => (difference ? [`${label}: ${difference}`] : []));
}

const chunk = (delta, finish_reason) => dataFrame({ choices: [{ index: 0, delta, finish_reason }] });
const call = (fields, name, text) => chunk({ tool_calls: [{ ...fields, function: { name, arguments: text } }] });
const END = `${chunk({}, "tool_calls")}data: [DONE]\n\n`;
const A = { index: 0, id: "a" };

test.each([
  ['{ "b": 1.0, "a": "\\u00e9" }', []],
  ["", ["Call 1 arguments: `{}` for empty arguments"]],
  ['{"n":9007199254740993}', ["Call 1 arguments: A large number is rounded"]],
  ['{"a":{"n":1,"n":2}}', ["Call 1 arguments: Only the last of duplicate keys is kept"]],
  ['{"n":', ["Call 1 validity: Marked `invalid`, so it is not run"]],
])("the arguments %j, streamed or whole", async (text, expected) => {
  expect(await differences(call(A, "f", text) + END)).toEqual(expected);
  const message = { role: "assistant", tool_calls: [{ id: "a", function: { name: "f", arguments: text } }] };
  expect(await differences(JSON.stringify({ choices: [{ message, finish_reason: "tool_calls" }] }))).toEqual(expected);
});

test("ids that are missing or repeated are made up", async () => {
  expect(await differences(call({ index: 0 }, "f", "{}") + END)).toEqual(["Call 1 id: Invented"]);
  const twice = call(A, "f", "{}") + call({ index: 1, id: "a" }, "g", "{}") + END;
  expect(await differences(twice)).toEqual(["Call 2 id: Replaced with another id"]);
});

test("a dropped call does not shift the comparison of the next", async () => {
  const body = call(A, "f", { n: 1 }) + call({ index: 1, id: "b" }, "g", "{}") + END;
  expect(await differences(body)).toEqual(["Error: Reported by the SDK itself", "Call 1: Dropped"]);
});

test("calls that are run together are told from dropped ones", () => {
  const ours = readResponse("openai-chat", call(A, "f", '{"n":1}') + call({ index: 0, id: "b" }, "f", '{"n":2}'));
  const calls = [{ id: "a", name: "f", inputText: '{"n":1}{"n":2}' }];
  const rows = compareWithSdk(ours, { text: "", reasoning: "", errors: [], calls });
  expect(rows.flatMap(({ difference }) => difference ?? [])).toEqual([
    "Run together with more text",
    "Merged into the call before it",
  ]);
});

test("the turn's tool choice is enforced, as it is for a caller", async () => {
  expect(await differences(chunk({ content: "No." }, "stop"), { toolChoice: "required" })).toEqual([
    "Error: Reported by the SDK itself",
    "Finish reason: Renamed",
  ]);
});

test("Gemini's call gets an id, and its STOP another name", async () => {
  const candidates = [{ content: { parts: [{ functionCall: { name: "f", args: {} } }] }, finishReason: "STOP" }];
  expect(await differences(dataFrame({ candidates }), { wire: "gemini" })).toEqual([
    "Call 1 id: Invented",
    "Finish reason: Renamed",
  ]);
});

describe.each(WIRE_IDS)("%s", (wire) => {
  test("a refusal is thrown in the provider's words, without a retry", async () => {
    const error = { type: "rate_limit_error", code: 429, status: "RESOURCE_EXHAUSTED", message: "Slow down" };
    const body = JSON.stringify({ type: "error", error });
    const theirs = await readWithSdk({ connection: { kind: "simulated", wire }, status: 429, body, tools: [] });
    expect(theirs).toMatchObject({ method: "generateText", thrown: "AI_APICallError: Slow down" });
    expect(compareWithSdk(readResponse(wire, body), theirs)).toEqual([
      { label: "Error", wire: "Slow down", sdk: theirs.thrown },
    ]);
  });

  test.each(["", "<html>", "data: {\n\n"])("the body %j gives an error and no call", async (body) => {
    const theirs = await readWithSdk({ connection: { kind: "simulated", wire }, status: 200, body, tools: [] });
    expect(theirs.calls).toEqual([]);
    expect(theirs.thrown ?? theirs.errors[0]).toMatch(/Error: /);
  });
});
