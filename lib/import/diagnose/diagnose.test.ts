import { inspect } from "node:util";
import { expect, test } from "vitest";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { requestText } from "@/lib/session/request-text";
import { mend } from "../review";
import { diagnose } from "./diagnose";

const serious = (text) => diagnose(text).findings.filter(({ severity }) => severity !== "hint");

async function exampleExchanges(wire) {
  const { turns } = await finishedExample(wire);
  return [turns[1], turns[3]].map((turn) => ({
    request: requestText(turns, turn),
    response: turn.exchange.response.body,
  }));
}

test.each(WIRE_IDS)("%s: a log of a sound loop has its one call, and no fault", async (wire) => {
  const log = (await exampleExchanges(wire)).flatMap(({ request, response }) => [request, response]).join("\n\n");
  expect(diagnose(log)).toMatchObject({ tools: ["get_weather"], calls: [{ name: "get_weather" }], findings: [] });
});

test.each(WIRE_IDS)("%s: what Node's console cuts, at any depth, is named and nothing else is blamed", async (wire) => {
  const [, { request }] = await exampleExchanges(wire);
  for (const depth of [2, 3, 4]) {
    const rules = serious(inspect(JSON.parse(request), { depth })).map(({ rule }) => rule);
    expect(new Set(rules), `depth ${depth}`).toEqual(new Set(rules.length > 0 || depth < 4 ? ["paste/cut"] : []));
  }
});

test.each(WIRE_IDS)(
  "%s: a fault in the arguments is placed and mended, whether they are a string or not",
  async (wire) => {
    const [, { request }] = await exampleExchanges(wire);
    const text = request.replace(/"unit(\\?":\\?"celsius)/, '"units$1');
    const [finding, ...others] = serious(text);
    expect([finding.rule, others]).toEqual(["arguments/undeclared", []]);
    expect(text.slice(finding.span.start, finding.span.end)).toContain("celsius");
    expect(mend({ kind: "paste", text, exchange: 0 }, finding.fix.edits).after).toBe(request);
  },
);

test("the free text of a custom tool is not taken for broken JSON", () => {
  const messages = [
    { role: "user", content: "List the files." },
    { role: "assistant", tool_calls: [{ id: "c1", type: "custom", custom: { name: "shell", input: "ls -l" } }] },
    { role: "tool", tool_call_id: "c1", content: "none" },
  ];
  expect(
    serious(JSON.stringify({ model: "gpt-5.5", messages, tools: [{ type: "custom", custom: { name: "shell" } }] })),
  ).toEqual([]);
});

test("Chat's older functions and their messages are sound", () => {
  const messages = [
    { role: "user", content: "What time is it?" },
    { role: "assistant", content: null, function_call: { name: "now", arguments: "{}" } },
    { role: "function", name: "now", content: "noon" },
  ];
  const functions = [{ name: "now", description: "Tell the time.", parameters: { type: "object", properties: {} } }];
  expect(serious(JSON.stringify({ model: "gpt-4o", messages, functions }))).toEqual([]);
});

const CHOICES = {
  "openai-chat": (name) => ({ model: "gpt-4o", tool_choice: { type: "function", function: { name } } }),
  "openai-responses": (name) => ({ model: "gpt-4o", tool_choice: { type: "function", name } }),
  anthropic: (name) => ({ model: "claude-haiku-4-5", tool_choice: { type: "tool", name } }),
  gemini: (name) => ({ toolConfig: { functionCallingConfig: { mode: "ANY", allowedFunctionNames: [name] } } }),
};

async function requestChoosing(wire, name) {
  const [, { request }] = await exampleExchanges(wire);
  return JSON.stringify({ ...JSON.parse(request), ...CHOICES[wire](name) });
}

test.each(WIRE_IDS)("%s: a tool is renamed in the choice, its calls and their results too", async (wire) => {
  const sound = await requestChoosing(wire, "get_weather");
  const text = sound.replaceAll('"get_weather"', '"get weather"');
  const { fix } = serious(text).find(({ rule }) => rule === "schema/tool-name");
  expect(mend({ kind: "paste", text, exchange: 0 }, fix.edits).after).toBe(sound);
});

test("a tool is not renamed to another's name", () => {
  const tools = ["a.b", "a_b"].map((name) => ({ type: "function", function: { name } }));
  const findings = serious(JSON.stringify({ model: "gpt-4o", messages: [{ role: "user", content: "Hi" }], tools }));
  expect(findings.find(({ rule }) => rule === "schema/tool-name")).toHaveProperty("fix", undefined);
});

test.each(WIRE_IDS)("%s: the choice of an absent tool is placed at its name", async (wire) => {
  const text = await requestChoosing(wire, "book_flight");
  const findings = serious(text).filter(({ rule }) => rule === "request/absent-tool");
  expect(findings.map(({ span }) => text.slice(span.start, span.end))).toEqual([
    expect.stringContaining("book_flight"),
  ]);
});

test.each([
  ["arguments/empty", [{ role: "assistant", tool_calls: [{ id: "a", type: "function", function: { name: "now" } }] }]],
  ["history/missing-id", [{ role: "assistant", tool_calls: ["now"] }]],
  ["history/orphan-result", [{ role: "tool", tool_call_id: "a", content: "noon" }]],
])("%s offers no fix that would replace the call, fail, or leave nothing", (rule, messages) => {
  const finding = serious(JSON.stringify({ model: "gpt-4o", messages })).find((found) => found.rule === rule);
  expect(finding).toHaveProperty("fix", undefined);
});

test("arguments that are a string in several of Anthropic's calls are one fault", () => {
  const step = (id) => [
    { role: "assistant", content: [{ type: "tool_use", id, name: "find", input: `{"id":"${id}"}` }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "Found" }] },
  ];
  const messages = [{ role: "user", content: "Find a and b." }, ...step("a"), ...step("b")];
  expect(serious(JSON.stringify({ messages })).map(({ rule }) => rule)).toEqual(["history/arguments-type"]);
});
