import { describe, expect, test } from "vitest";
import { compareBranches } from "@/lib/compare/compare";
import { estimateRequest } from "@/lib/context/estimate";
import { shareFile } from "@/lib/export/share";
import { parseStrict } from "@/lib/json/source";
import { intentSchema } from "@/lib/models/compose/intent-schema";
import { validate } from "@/lib/schema/validate";
import { admitSession } from "@/lib/session/admit";
import { FAULT_IDS, WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { requestText } from "@/lib/session/request-text";
import { callsOf, spokenText } from "@/lib/wire/reading";
import { readingOf } from "@/lib/wire/turn-reading";
import { callModel } from "./call-model";
import { run, send, step } from "./drive";
import { findProblems } from "./problems";
import { inlineHost } from "./testing";

const WAYS = ["prompted", "structured"];

function hostFor(settings, connection = {}, message = undefined) {
  const example = exampleSession();
  return inlineHost({
    ...example,
    connection: { ...example.connection, ...connection },
    settings: { stream: true, ...settings },
    drafts: { ...example.drafts, message: message ?? example.drafts.message },
  });
}

const last = (host) => host.session().turns.at(-1);
const lastRequest = (host) => requestText(host.session().turns, last(host));
const rulesOf = async (host) => (await findProblems(host.runner, host.session())).map(({ finding }) => finding.rule);
const switchTo = (host, calling) => host.update((session) => ({ ...session, settings: { stream: true, calling } }));

describe.each(WAYS)("%s", (calling) => {
  test.each(
    WIRE_IDS.flatMap((wire) => [
      [wire, true],
      [wire, false],
    ]),
  )("finishes the loop in %s, streamed: %s", async (wire, stream) => {
    const host = hostFor({ calling, stream }, { wire });
    await run(host);
    const { turns } = admitSession(JSON.parse(JSON.stringify(host.session())));
    expect(turns.map(({ kind }) => kind)).toEqual(["user", "model", "result", "model"]);
    expect(callsOf(readingOf(turns[1]))).toMatchObject([
      { name: "get_weather", argumentsText: '{"city":"Paris","unit":"celsius"}' },
    ]);
    expect(spokenText(readingOf(turns[3]))).toMatch(/^[^{<]*light rain/);
    const body = lastRequest(host);
    expect(body).not.toMatch(/"(tools|tool_calls|tool_use|functionCall|tool_choice)"/);
    expect(body.includes('"enum":["get_weather","final_answer"]')).toBe(calling === "structured");
    expect(await rulesOf(host)).toEqual([]);
    const { split } = estimateRequest(wire, "", body);
    expect(Math.min(...Object.values(split))).toBeGreaterThan(10);
  });

  test.each(FAULT_IDS)("gives the verdicts of a native call for the fault %s", async (fault) => {
    const [native, text] = [hostFor({}, { fault }), hostFor({ calling }, { fault })];
    await Promise.all([send(native), send(text)]);
    expect(await rulesOf(text)).toEqual(await rulesOf(native));
  });

  test("answers two questions, and follows a tool choice that is only a sentence", async () => {
    const host = hostFor({ calling }, {}, "What's the weather in Paris and in Lima?");
    await run(host);
    expect(host.session().turns.filter(({ kind }) => kind === "result")).toHaveLength(2);
    const forbidden = hostFor({ calling, toolChoice: "none" });
    await run(forbidden);
    expect(spokenText(readingOf(last(forbidden)))).toContain("cannot call a tool");
  });
});

test.each([
  [undefined, "prompted"],
  [undefined, "structured"],
  ["prompted", undefined],
  ["structured", "prompted"],
])("a call made as %s is answered as %s", async (first, second) => {
  const host = hostFor({ calling: first });
  await send(host);
  await step(host);
  switchTo(host, second);
  await step(host);
  expect(spokenText(readingOf(last(host)))).toContain("light rain");
  expect(lastRequest(host).includes('"tool_call_id"')).toBe(second === undefined);
  expect(last(host).exchange.request.changes.join()).toContain("another way of calling");
});

test("the simulated model knows only what an edited prompt tells it", async () => {
  const custom = hostFor({
    calling: "prompted",
    callOpener: "[[",
    callCloser: "]]",
    promptedPrompt: '{{tools}}\nSay {{opener}}{"name": "x", "arguments": {}}{{closer}}.',
  });
  await send(custom);
  expect(callsOf(readingOf(last(custom)))).toHaveLength(1);
  const untold = hostFor({ calling: "prompted", promptedPrompt: "Be brief." });
  await send(untold);
  expect(spokenText(readingOf(last(untold)))).toContain("I have no tools");
  const misled = hostFor({
    calling: "prompted",
    callOpener: "<call>",
    promptedPrompt: '{{tools}}\n<tool_call>{"name": "x", "arguments": {}}</tool_call>',
  });
  await send(misled);
  expect(await rulesOf(misled)).toEqual(["calling/unread-call"]);
});

test("two ways are compared by their requests, replies and tokens", async () => {
  const host = hostFor({});
  await send(host);
  switchTo(host, "prompted");
  await callModel(host, 0);
  const rows = new Map(
    compareBranches(host.session(), 1, 2).flatMap(({ rows }) => rows.map(({ label, sides }) => [label, sides])),
  );
  expect(rows.get("Way of calling")).toEqual(["native", "prompted"]);
  expect(rows.get("Request")).toEqual([expect.stringContaining('"tools"'), expect.stringContaining("one to a line")]);
  expect(rows.get("Reply")).toEqual([expect.stringContaining('"tool_calls"'), expect.stringContaining("<tool_call>")]);
  expect(rows.get("Tokens")).toEqual([expect.stringMatching(/\d+ in/), expect.stringMatching(/\d+ in/)]);
  expect(rows.get("city")).toEqual(['"Paris"', '"Paris"']);
});

test("a key typed into a tool prompt does not reach a file", async () => {
  const host = hostFor({ calling: "prompted", promptedPrompt: "Use planted-12345" });
  await send(host);
  const options = { allBranches: true, rawFrames: true, redactSuspects: false, keys: ["planted-12345"] };
  expect(shareFile(host.session(), options)).not.toContain("planted");
});

test("the reply's schema keeps each tool's references", () => {
  const tools = [
    {
      name: "a",
      parameters: '{"properties":{"n":{"$ref":"#/$defs/x"}},"required":["n"],"$defs":{"x":{"type":"integer"}}}',
    },
    {
      name: "b",
      parameters:
        '{"properties":{"s":{"$ref":"#/definitions/x"},"more":{"$ref":"#"}},"required":["s"],"definitions":{"x":{"type":"string"}}}',
    },
  ];
  const schema = JSON.stringify(intentSchema(tools, {}));
  const fits = (given) =>
    validate(schema, parseStrict(`{"intent":"a","arguments":${given}}`).source).violations.length === 0;
  expect(['{"n":1}', '{"s":"x","more":{"s":"y"}}', '{"n":"x"}', '{"s":"x","more":{"s":1}}'].map(fits)).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
