import { expect, test, vi } from "vitest";
import { openUpstream } from "@/lib/cli/servers.testing";
import { shareFile } from "@/lib/export/share";
import { readImport } from "@/lib/import/read-import";
import { finishedExample, inlineHost } from "@/lib/loop/testing";
import { admitSession } from "@/lib/session/admit";
import { exampleSession } from "@/lib/session/create";
import { requestText } from "@/lib/session/request-text";
import { addTurn, branchTo } from "@/lib/session/tree";
import { Throttle } from "../patient";
import { statusOf } from "./case-result";
import { commandLine } from "./command-line";
import { chatBody, expected, PARIS, sessionWith } from "./expect.testing";
import { testFrom, withKind } from "./make-test";
import { matchOneToOne } from "./matching";
import { withRunShown } from "./open-run";
import { runCase } from "./run-case";
import { casesOf } from "./session-cases";

const [WEATHER] = exampleSession().tools;
const weather = (text) => ["get_weather", text];
const RIGHT = weather('{"unit": "celsius", "city": "P\\u0061ris"}');
const ANYTHING = { id: 1, enabled: true, definition: '{"name": "f", "parameters": {"type": "object"}}' };

async function runOn(replies, oneTest = {}, fields = {}, runner = {}) {
  const { origin, received } = await openUpstream((response) => response.end(chatBody(replies.shift())));
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl: origin,
    model: "m",
    headerNames: [],
  };
  const session = sessionWith([oneTest], { connection, tools: [WEATHER, ANYTHING], ...fields });
  const host = inlineHost(session);
  const run = await runCase(casesOf(session)[0], { ...host, runner: { ...host.runner, ...runner } }, new Throttle());
  return { ...run.score, run: run.session, session, received };
}

test("the same values pass however they are written", async () => {
  expect(await runOn([[RIGHT]])).toMatchObject({ passed: true, scores: { tool: true, valid: true, values: true } });
});

test.each([
  ["no call", "Sunny.", { tool: false }, "Expected a call of `get_weather`, and got no call, but the answer `Sunny.`."],
  ["a call too many", [RIGHT, RIGHT], { tool: false, valid: true, values: true }, "and got 2 calls of `get_weather`"],
  ["an unknown tool", [["nope", "{}"]], { tool: false }, "`nope` is not among the tools"],
  [
    "a wrong value",
    [weather('{"city":"Rome","unit":"celsius"}')],
    { tool: true, valid: true, values: false },
    'Expected `city` of `get_weather` to be `"Paris"`, and got `"Rome"`.',
  ],
  ["a value left out", [weather('{"city":"Paris"}')], { tool: true, valid: true, values: false }, "it was left out"],
  ["broken JSON", [weather('{"city":')], { tool: true, valid: false, values: false }, "are not valid"],
])("%s counts against its own score", async (_, reply, scores, reason) => {
  const score = await runOn([reply]);
  expect(score.passed).toBe(false);
  expect(score.scores).toEqual(scores);
  expect(score.reasons.join("\n")).toContain(reason);
});

test("an argument that only has to be valid still has to fit the schema", async () => {
  const calls = [expected("get_weather", { city: ["present"], unit: ["valid"] })];
  expect((await runOn([[weather('{"city":"Oslo"}')]], { calls })).passed).toBe(true);
  const { scores } = await runOn([[weather('{"city":"Oslo","unit":"kelvin"}')]], { calls });
  expect(scores).toEqual({ tool: true, valid: false, values: true });
});

test.each([
  [{ id: "9007199254740993" }, '{"id":9007199254740993}', true],
  [{ id: "9007199254740993" }, '{"id":9007199254740992}', false],
  [{ n: "1" }, '{"n":1.0}', true],
  [{ n: "1" }, '{"n":"1"}', false],
  [{ o: '{"a":1,"b":[1,2]}' }, '{"o":{"b":[1,2],"a":1}}', true],
  [{ o: "[1,2]" }, '{"o":[2,1]}', false],
  [{ n: ["one-of", "[1, null]"] }, '{"n":null}', true],
  [{ n: ["one-of", "[1, null]"] }, "{}", false],
  [{ n: ["present"] }, "{}", false],
  [{ n: "1" }, '{"n":1,"force":true}', false],
  [{ constructor: ["present"] }, "{}", false],
])("%j against %s passes: %s", async (values, text, passed) => {
  expect((await runOn([[["f", text]]], { calls: [expected("f", values)] })).passed).toBe(passed);
});

test("other arguments can be allowed", async () => {
  const calls = [{ ...expected("f", { n: "1" }), allowsOthers: true }];
  expect((await runOn([[["f", '{"n":1,"force":true}']]], { calls })).passed).toBe(true);
});

test("a long value is quoted where it differs", async () => {
  const long = (end) => JSON.stringify("x".repeat(1000) + end);
  const { reasons } = await runOn([[["f", `{"s":${long("cat")}}`]]], { calls: [expected("f", { s: long("dog") })] });
  expect(reasons[0]).toMatch(/xdog.*xcat/);
});

test("a value that the policy converts counts as converted", async () => {
  const definition = '{"name":"f","parameters":{"type":"object","properties":{"n":{"type":"integer"}}}}';
  const fields = { tools: [{ ...ANYTHING, definition }], settings: { stream: false, validation: "coercing" } };
  expect((await runOn([[["f", '{"n":"5"}']]], { calls: [expected("f", { n: "5" })] }, fields)).passed).toBe(true);
});

test("a loose expectation does not use up the call that a strict one needs", async () => {
  const calls = [expected("f", { n: ["present"] }), expected("f", { n: "1" })];
  const made = (...numbers) => [numbers.map((n) => ["f", `{"n":${n}}`])];
  expect((await runOn(made(1, 2), { calls })).passed).toBe(true);
  expect((await runOn(made(2, 3), { calls })).reasons).toEqual(["Expected `n` of `f` to be `1`, and got `3`."]);
});

test("pairing finds as many pairs as trying every order does, for every 3 by 4 table", () => {
  const wanted = [0, 1, 2];
  const given = [0, 1, 2, 3];
  for (let table = 0; table < 2 ** 12; table++) {
    const fits = (one, other) => Boolean(table & (1 << (one * 4 + other)));
    const most = (one, free) => {
      if (one === wanted.length) return 0;
      const taking = free
        .filter((other) => fits(one, other))
        .map(
          (taken) =>
            1 +
            most(
              one + 1,
              free.filter((other) => other !== taken),
            ),
        );
      return Math.max(most(one + 1, free), ...taking);
    };
    const pairs = matchOneToOne(wanted, given, fits);
    expect(new Set(pairs.values()).size).toBe(most(0, given));
    expect([...pairs].every(([one, other]) => fits(one, other))).toBe(true);
  }
});

test("the loop goes on with mocks, and its answer is scored apart", async () => {
  const outcome = { contains: ["RAIN", "", "18"] };
  const right = await runOn([[RIGHT], "18 degrees and rain."], { outcome });
  expect(right.passed).toBe(true);
  expect(String(right.received[1].body)).toContain("light rain");
  const wrong = await runOn([[RIGHT], "Rain."], { outcome });
  expect(wrong.scores).toEqual({ tool: true, valid: true, values: true, outcome: false });
  expect(wrong.reasons).toEqual(["Expected the answer to contain `18`, and got the answer `Rain.`."]);
});

test("a loop without end stops at the session's limit", async () => {
  const settings = { stream: false, runLimit: 3 };
  const { reasons, received } = await runOn(Array(9).fill([RIGHT]), { outcome: { contains: [] } }, { settings });
  expect(reasons[0]).toContain("limit of 3 model turns");
  expect(received).toHaveLength(3);
});

test("a tool that asks first is approved, a deny rule holds, and a trusted server is not called", async () => {
  const realTools = { standing: () => "trusted", call: vi.fn() };
  const permission = { mode: "ask", reason: "", rules: [{ when: '{"city":"Rome"}', reason: "Not Rome." }] };
  const tools = [{ ...WEATHER, permission, mcp: { server: "s", tool: "get_weather" } }];
  const replies = [[RIGHT, weather('{"city":"Rome"}')], "Done."];
  const { run } = await runOn(replies, { outcome: { contains: [] } }, { tools }, { realTools });
  expect(run.turns.filter(({ kind }) => kind === "result")).toMatchObject([
    { source: "mock", permission: "approved" },
    { source: "denial", text: "Denied: Not Rome." },
  ]);
  expect(realTools.call).not.toHaveBeenCalled();
});

test("a test made from any turn expects what it did, and the same model passes it", async () => {
  const finished = await finishedExample();
  const tests = [1, 3].map((id) => testFrom(finished, finished.turns[id]));
  expect(tests).toMatchObject([
    { after: 0, calls: [PARIS] },
    { after: 2, calls: [] },
  ]);
  for (const one of casesOf({ ...finished, tests })) {
    expect((await runCase(one, inlineHost(finished), new Throttle())).score.passed).toBe(true);
  }
});

test("an imported turn is asked again with the present system prompt, and without its own future", async () => {
  const call = { id: "c", type: "function", function: { name: "f", arguments: '{"id":9007199254740993}' } };
  const messages = [
    { role: "user", content: "Find it" },
    { role: "assistant", tool_calls: [call] },
    { role: "tool", tool_call_id: "c", content: "LATER" },
  ];
  const tools = [{ type: "function", function: JSON.parse(ANYTHING.definition) }];
  const { connection, ...imported } = readImport(JSON.stringify({ model: "old", messages, tools })).session;
  const tests = [testFrom(imported, imported.turns[1])];
  const { passed, received } = await runOn(
    [[["f", call.function.arguments]]],
    {},
    { ...imported, tests, system: "NEW" },
  );
  expect(passed).toBe(true);
  expect(JSON.parse(received[0].body)).toMatchObject({ model: "m", messages: [{ content: "NEW" }, messages[0]] });
});

test("an exact value turns into a list and back", () => {
  const list = withKind({ name: "a", kind: "exact", value: "[1]" }, "one-of");
  expect(list.value).toBe("[[1]]");
  expect(withKind(list, "exact").value).toBe("[1]");
});

test("a test on another branch is shared with the turns before it and no others, and its secrets are redacted", async () => {
  const finished = await finishedExample();
  const secret = "sk-abcdefghijklmnop1234";
  const tests = [{ name: "", after: 2, calls: [], outcome: { contains: [secret] } }];
  const session = addTurn({ ...finished, tests }, null, { kind: "user", text: "Another question" });
  const file = shareFile(session, { allBranches: false, rawFrames: true, redactSuspects: true, keys: [] });
  const shared = admitSession(JSON.parse(file));
  expect(shared.turns.map(({ kind }) => kind)).toEqual(["user", "model", "result", "user"]);
  expect(branchTo(shared.turns, shared.head)).toMatchObject([{ text: "Another question" }]);
  expect(shared.turns[shared.tests[0].after].kind).toBe("result");
  expect(file).not.toContain(secret);
  expect(() => admitSession({ ...shared, tests: [{ ...tests[0], after: 9 }] })).toThrow("damaged at tests");
});

test("a run opens once, with its wire, in a session that has grown meanwhile", async () => {
  const { run, session, received } = await runOn([[RIGHT], "Rain."], { outcome: { contains: ["sun"] } });
  const grown = addTurn({ ...session, texts: ["other"] }, null, { kind: "user", text: "Meanwhile" });
  const shown = admitSession(withRunShown(grown, run, 0));
  const branch = branchTo(shown.turns, shown.head);
  expect(branch.map(({ id }) => id)).toEqual([0, 2, 3, 4]);
  expect(branch[2].call.turn).toBe(2);
  expect(shown.texts[branch[1].setup.tools[0]]).toBe(WEATHER.definition);
  expect(requestText(shown.turns, branch[3])).toBe(String(received[1].body));
  const once = withRunShown(grown, run, 0);
  expect(withRunShown({ ...once, head: 1 }, run, 0)).toEqual(once);
});

test.each([
  [{ planned: 100, runs: 100, passes: 7 }, 0.07, "passed"],
  [{ planned: 5, runs: 5, passes: 3 }, 0.8, "failed"],
  [{ planned: 5, runs: 4, passes: 4 }, 0.8, "unscored"],
  [{ planned: 5, runs: 4, passes: 3 }, 0.8, "unscored"],
  [{ planned: 5, runs: 4, passes: 2 }, 0.8, "failed"],
])("%j at %d has %s", (result, minPass, status) => {
  expect(statusOf(result, minPass)).toBe(status);
});

test("the command line quotes its words, and leaves out an endpoint that the user has not confirmed", () => {
  const connection = { kind: "endpoint", wire: "gemini", baseUrl: "http://localhost:1/v1", model: "it's $x" };
  expect(commandLine("a.json", connection, true, 5)).toBe(
    "toolfiddle test a.json --base-url http://localhost:1/v1 --model 'it'\\''s $x' --wire gemini --repeat 5",
  );
  expect(commandLine("a.json", connection, false, 1)).toBe(
    "toolfiddle test a.json --base-url URL --model ID --wire gemini",
  );
});
