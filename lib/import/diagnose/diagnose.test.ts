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
