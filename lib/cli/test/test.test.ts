import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { simulatedFetch } from "@/lib/models/simulated/fetch";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { encodeLink } from "@/lib/session/link/link";
import { chatBody, expected, sessionWith } from "@/lib/trials/expect/expect.testing";
import { bundleBin } from "@/scripts/bundle-bin";
import { openUpstream, temporaryFolder } from "../servers.testing";

vi.setConfig({ testTimeout: 60_000, hookTimeout: 60_000 });

// No node_modules is in reach of this folder.
const installed = mkdtempSync(join(tmpdir(), "toolfiddle-"));
const bin = join(installed, "toolfiddle.mjs");
beforeAll(() => bundleBin(bin));
afterAll(() => rmSync(installed, { recursive: true }));

const KEY = "planted-key-12345";
const [WEATHER] = exampleSession().tools;
const RIGHT = chatBody([["get_weather", '{"city":"Paris","unit":"celsius"}']]);
const WRONG = chatBody([["get_weather", '{"city":"Rome","unit":"celsius"}']]);
const ONE = sessionWith([{}]);

async function run(session, args = [], env = {}) {
  const folder = temporaryFolder({ "s.json": typeof session === "string" ? session : JSON.stringify(session) });
  const child = spawn(process.execPath, [bin, "test", "s.json", ...args], { cwd: folder, env });
  onTestFinished(() => void child.kill());
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  const json = args.includes("--json") ? JSON.parse(stdout) : undefined;
  return { stdout, stderr, code, json, read: (name) => readFileSync(join(folder, name), "utf8") };
}

/** `answer` also gets the number of the request, from 0. */
async function model(answer) {
  let count = 0;
  const upstream = await openUpstream((response) => answer(response, count++));
  return { ...upstream, flags: ["--base-url", `${upstream.origin}/v1`, "--model", "m", "--json"] };
}

const refuse = (response, status, message, headers = {}) =>
  response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));

test("runs tests and contracts of a file and a link on the simulated model, and says what that is worth", async () => {
  const contract = [
    { payload: '{"city":"Oslo"}', expected: "accepted" },
    { payload: '{"city":"Oslo"}', expected: "rejected" },
  ];
  const link = encodeLink(ONE, "http://localhost/");
  const { json, code, stderr } = await run({ ...ONE, tools: [{ ...WEATHER, contract }] }, [
    link,
    "--json",
    "--repeat",
    "2",
  ]);
  const reason = 'Expected `{"city":"Oslo"}` to be rejected, and it was accepted.';
  expect(json).toEqual({
    passed: 3,
    failed: 1,
    cases: [
      { id: "get_weather contract, row 1", runs: 1, passes: 1, reasons: [] },
      { id: "get_weather contract, row 2", runs: 1, passes: 0, reasons: [reason] },
      { id: "weather", runs: 2, passes: 2, reasons: [] },
      { id: "weather (2)", runs: 2, passes: 2, reasons: [] },
    ],
  });
  expect(code).toBe(1);
  expect(stderr).toContain("tells nothing about real models");
});

describe.each(WIRE_IDS)("over %s", (wire) => {
  test.each(["native", "prompted", "structured"])("the whole loop passes with %s calls", async (calling) => {
    const { flags, received, origin } = await model(async (response, count) => {
      const { url, body } = received[count];
      const answer = await simulatedFetch(wire)(new URL(url, origin), { method: "POST", body: String(body) });
      response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
    });
    const session = sessionWith([{ outcome: { contains: ["light rain"] } }]);
    const args = [...flags, "--wire", wire, "--calling", calling];
    const { json, code } = await run(session, args, { TOOLFIDDLE_API_KEY: KEY });
    expect(json.cases).toEqual([{ id: "weather", runs: 1, passes: 1, reasons: [] }]);
    expect(code).toBe(0);
    expect("tools" in JSON.parse(received[0].body)).toBe(calling === "native");
    expect(JSON.stringify(received[0].headers)).toContain(KEY);
  });
});

test.each([
  [[], 1],
  [["--min-pass", "0.8"], 0],
  [["--min-pass", "80%"], 0],
  [["--min-pass", "80.1%"], 1],
])("four passes in five with %j exit %d", async (args, exitCode) => {
  const { flags } = await model((response, count) => response.end(count % 5 === 0 ? WRONG : RIGHT));
  const { json, code } = await run(ONE, [...flags, "--repeat", "10", ...args]);
  expect(json.cases[0]).toMatchObject({ runs: 10, passes: 8, reasons: [expect.stringMatching(/"Rome".*\(2 runs\)/)] });
  expect(code).toBe(exitCode);
});

test("the threshold holds for each case, and not for their average", async () => {
  const { flags } = await model((response) => response.end(RIGHT));
  const { json, code } = await run(sessionWith([{}, {}, {}, { calls: [] }]), [...flags, "--min-pass", "0.5"]);
  expect([json.passed, json.failed, code]).toEqual([3, 1, 1]);
});

test("a rate limit is waited out and a lost run made again, and neither is scored", async () => {
  const { flags, received } = await model((response, count) => {
    if (count === 0) return refuse(response, 429, "Slow down", { "retry-after-ms": "50" });
    if (count === 1) return response.destroy();
    return count === 2 ? refuse(response, 500, "Oops") : response.end(RIGHT);
  });
  const { json, code, stderr } = await run(ONE, [...flags, "--repeat", "3"]);
  expect([json.cases[0], code]).toEqual([{ id: "weather", runs: 3, passes: 3, reasons: [] }, 0]);
  expect(received).toHaveLength(6);
  expect(stderr).toContain("The server answered 429. Waiting");
});

test("no more requests are open than --concurrency allows", async () => {
  const open = [];
  let most = 0;
  const { flags } = await model((response) => {
    most = Math.max(most, open.push(response));
    if (open.length === 3) setTimeout(() => open.splice(0).map((held) => held.end(RIGHT)), 50);
  });
  const { code } = await run(ONE, [...flags, "--repeat", "12", "--concurrency", "3"]);
  expect([code, most]).toEqual([0, 3]);
});

test.each([
  ["refuses the key", (response) => refuse(response, 401, `Bad key ${KEY}`), "The key came from TOOLFIDDLE_API_KEY"],
  ["hangs up", (response) => response.destroy(), "No connection to"],
  ["is silent", () => undefined, "silent for 1 s"],
  ["only keeps the stream alive", keepAlive, "silent for 1 s"],
  ["is no model", (response) => response.end("<html>"), "holds no model turn"],
  ["keeps failing", (response) => refuse(response, 503, "Down"), "answered 503: Down"],
])("a server that %s exits 2, and passes no test that expects no call", async (_, answer, cause) => {
  const { flags, received } = await model(answer);
  const args = [...flags, "--timeout", "1", "--junit", "out/j.xml"];
  const result = await run(sessionWith(Array(100).fill({ calls: [] })), args, { TOOLFIDDLE_API_KEY: KEY });
  expect([result.code, result.json.passed, result.json.failed]).toEqual([2, 0, 0]);
  expect(result.stderr).toContain(cause);
  expect(result.read("out/j.xml")).toContain('tests="100" failures="0" errors="100"');
  expect(result.stdout + result.stderr + result.read("out/j.xml")).not.toContain(KEY);
  expect(received.length).toBeLessThan(50);
  expect(received.every(({ method }) => method === "POST")).toBe(true);
});

function keepAlive(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  const timer = setInterval(() => response.write(": ping\n\n"), 100);
  response.on("close", () => clearInterval(timer));
}

test("a request that is refused leaves the other cases to be scored", async () => {
  const { flags } = await model((response, count) =>
    count === 0 ? refuse(response, 400, "Too long") : response.end(RIGHT),
  );
  const { json, code } = await run(sessionWith([{}, {}]), [...flags, "--concurrency", "1"]);
  expect([json.passed, json.failed, code]).toEqual([1, 0, 2]);
  expect(json.cases[0]).toMatchObject({ runs: 0, reasons: [expect.stringContaining("Too long")] });
});

test("a session cannot swap the model that the command names", async () => {
  const { flags, received } = await model((response) => response.end(RIGHT));
  const { json, code } = await run({ ...ONE, settings: { stream: true, extraBody: '{"model": "dearer"}' } }, flags);
  expect([code, json.error, received]).toEqual([2, expect.stringContaining("in place of --model"), []]);
});

test("bad input leaves a JUnit report with an error", async () => {
  const { read } = await run(exampleSession(), ["--junit", "j.xml"]);
  expect(read("j.xml")).toContain('tests="1" failures="0" errors="1"');
});

test("a call that the provider rejects as malformed is the model's failure", async () => {
  const error = { message: "Failed to call a function", code: "tool_use_failed" };
  const { flags } = await model((response) => response.writeHead(400).end(JSON.stringify({ error })));
  const { json, code } = await run(sessionWith([{ calls: [] }]), flags);
  expect([json.failed, code]).toEqual([1, 1]);
});

test("a file's endpoint is not contacted, a redirect is not followed, and a provider's key stays home", async () => {
  const named = await openUpstream();
  const connection = {
    kind: "endpoint",
    wire: "anthropic",
    provider: "openai",
    baseUrl: named.origin,
    model: "x",
    headerNames: [],
  };
  const env = { OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY };
  const alone = await run({ ...ONE, connection }, [], { ...env, TOOLFIDDLE_API_KEY: KEY });
  expect(alone.code).toBe(2);
  expect(alone.stderr).toContain("--base-url URL --model ID --wire anthropic");

  const { flags, received } = await model((response) => response.writeHead(307, { location: named.origin }).end());
  const redirected = await run({ ...ONE, connection }, flags, env);
  expect([redirected.code, redirected.json.error]).toEqual([2, expect.stringContaining("not followed")]);
  expect(JSON.stringify(received[0].headers)).not.toContain(KEY);
  expect(named.received).toEqual([]);
});

test("credentials in --base-url are sent and never printed", async () => {
  const { port, received } = await model((response) => refuse(response, 403, "Not with hunter2pass or querysecret9"));
  const url = `http://me:hunter2pass@127.0.0.1:${port}/v1?token=querysecret9`;
  const { stdout, stderr } = await run(ONE, ["--base-url", url, "--model", "m"]);
  expect(received[0].url).toBe("/v1/chat/completions?token=querysecret9");
  expect(received[0].headers.authorization).toBe(`Basic ${btoa("me:hunter2pass")}`);
  expect(stdout + stderr).not.toMatch(/hunter2pass|querysecret9/);
});

test.each([
  ["({ city }) => 'Hail in ' + city", 0, "pass  weather"],
  ["() => { for (;;); }", 1, "stopped after 2 s"],
  ["() => { const kept = []; for (;;) kept.push('x'.repeat(1e6) + kept.length); }", 1, "gave no result"],
])("the function mock %s exits %d", async (code, exitCode, printed) => {
  const permission = { mode: "ask", reason: "", rules: [] };
  const tools = [{ ...WEATHER, permission, mock: { ...WEATHER.mock, kind: "function", code } }];
  const result = await run(sessionWith([{ outcome: { contains: ["hail in paris"] } }], { tools }));
  expect(result.stdout).toContain(printed);
  expect(result.stderr).toContain("asks first");
  expect(result.code).toBe(exitCode);
});

test("a pattern without end is stopped, and the other cases are still scored", async () => {
  const parameters = { type: "object", properties: { s: { type: "string", pattern: "^(a+)+$" } } };
  const contract = [{ payload: JSON.stringify({ s: `${"a".repeat(60)}!` }), expected: "rejected" }];
  const slow = { id: 1, enabled: false, definition: JSON.stringify({ name: "slow", parameters }), contract };
  const { json, code } = await run({ ...ONE, tools: [WEATHER, slow] }, ["--json"]);
  expect([json.passed, json.failed, code]).toEqual([1, 0, 2]);
  expect(json.cases[0].reasons[0]).toContain("may backtrack");
});

test("anyone's text is safe in JUnit and in the terminal", async () => {
  const name = '<a b="&">]]>\u0000\u001b[2J\ud800\uffff';
  const { stdout, read } = await run(sessionWith([{ name, calls: [expected(name, {})] }]), ["--junit", "j.xml"]);
  expect(read("j.xml")).toContain('name="&#60;a b=&#34;&#38;&#34;&#62;]]&#62;\\u0000\\u001b[2J\ufffd\ufffd"');
  expect(read("j.xml")).toContain('tests="1" failures="1" errors="0"');
  expect((read("j.xml") + stdout).replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

test.each([
  [exampleSession(), [], "nothing to test"],
  ["{", [], "s.json"],
  [ONE, ["missing.json"], "missing.json: There is no such file"],
  [sessionWith([{ calls: [expected("f", { a: "Paris" })] }]), [], "The expected `a` of `f`: This is not JSON"],
  [{ ...ONE, tools: [{ ...WEATHER, definition: "{" }] }, [], "cannot be read"],
  [ONE, ["--min-pass", "80"], "--min-pass must be"],
  [ONE, ["--min-pass", ""], "--min-pass must be"],
  [ONE, ["--repeat", "0"], "--repeat must be"],
  [ONE, ["--model", "m"], "toolfiddle test --help"],
  [ONE, ["--junit", "s.json"], "would overwrite"],
  [ONE, ["--junit", "."], "could not be written"],
])("bad input %# exits 2 with its cause", async (session, args, cause) => {
  const { code, stdout, stderr } = await run(session, args);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(cause);
});
