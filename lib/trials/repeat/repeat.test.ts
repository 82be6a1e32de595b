import { expect, test } from "vitest";
import { openUpstream } from "@/lib/cli/servers.testing";
import { shareFile, shareLink } from "@/lib/export/share";
import { readImport } from "@/lib/import/read-import";
import { Joiner } from "@/lib/import/recording/joiner";
import { callModel } from "@/lib/loop/call-model";
import { finishedExample, inlineHost } from "@/lib/loop/testing";
import { admitSession } from "@/lib/session/admit";
import { WIRE_IDS } from "@/lib/session/constants";
import { emptySession, exampleSession } from "@/lib/session/create";
import { decodeLink } from "@/lib/session/link/link";
import { repeatedTurn, seriesOn } from "@/lib/session/repeats";
import { requestText } from "@/lib/session/request-text";
import { addTurn } from "@/lib/session/tree";
import { differences } from "./differences";
import { withoutSeries, withRunOpened, withRuns, withVariantAdopted } from "./edits";
import { outcomesOf } from "./outcome";
import { billFor, ordersFor, planRepeat } from "./plan";
import { runRepeat } from "./run";
import { fullSetup, presentSetup } from "./setup";
import { tally } from "./tally";

const frame = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
const calling = (...texts) =>
  texts
    .map((text, index) => ({
      index,
      id: `c${index}`,
      type: "function",
      function: { name: "get_weather", arguments: text },
    }))
    .map((call) => frame({ tool_calls: [call] }))
    .concat(frame({}, "tool_calls"), "data: [DONE]\n\n")
    .join("");
const PARIS = '{"city":"Paris"}';
const ROME = '{"city":"Rome"}';
const SHARE = { allBranches: false, rawFrames: true, redactSuspects: true, keys: [] };

/** A reply is a stream, or a status with its error. They are given in a circle. */
async function endpoint(...replies) {
  let served = 0;
  const { origin, received } = await openUpstream((response) => {
    const reply = replies[served++ % replies.length];
    if (typeof reply === "string") response.writeHead(200, { "content-type": "text/event-stream" }).end(reply);
    else response.writeHead(reply[0]).end(JSON.stringify({ error: { message: "No", ...reply[1] } }));
  });
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl: origin,
    model: "m",
    headerNames: [],
  };
  return { connection, received, bodies: () => received.map(({ body }) => String(body)) };
}

/** A session whose turn 1 is the endpoint's first reply. */
async function askedOnce(...replies) {
  const server = await endpoint(...replies);
  const host = inlineHost({ ...exampleSession(), connection: server.connection });
  await callModel(host, null, { text: "Paris or Rome?", withoutDraft: (session) => session });
  return { ...server, session: host.session() };
}

async function repeat(initial, turnId, count, changes = []) {
  const host = inlineHost(initial);
  const turn = initial.turns[turnId];
  const plan = await planRepeat(host.runner, initial, turn, changes);
  const causes = [];
  await runRepeat(host, turn, ordersFor(initial, plan.requests, count), 4, {
    onBegin() {},
    onWait() {},
    onRun: (run) => host.update((session) => withRuns(session, [run])),
    onGiveUp: (_, { title }) => causes.push(title),
  });
  return { plan, causes, session: admitSession(host.session()) };
}

async function tableOf(session, turnId) {
  const { runner } = inlineHost(session);
  return tally(await Promise.all(seriesOn(session, turnId).map((series) => outcomesOf(runner, session, series))));
}

const shares = (rows) =>
  Object.fromEntries(rows.map(({ label, cells }) => [label, cells.map(({ count, of }) => `${count}/${of}`).join(" ")]));

test("arguments are grouped by value and in any order, and failures count apart", async () => {
  const { session, bodies } = await askedOnce(
    calling(PARIS, ROME),
    calling('{ "city": "R\\u006fme" }', PARIS),
    calling('{"city":9007199254740993}'),
    calling('{"city":9007199254740992}'),
    [503],
  );
  const table = await tableOf((await repeat(session, 1, 20)).session, 1);
  expect(shares(table.arguments)).toEqual({
    [`get_weather ${PARIS}\nget_weather ${ROME}`]: "8/16",
    'get_weather {"city":9007199254740993}': "4/16",
    'get_weather {"city":9007199254740992}': "4/16",
  });
  expect(shares([table.sound, ...table.tools, ...table.failures])).toEqual({
    "No error found": "8/16",
    "get_weather + get_weather": "8/16",
    get_weather: "8/16",
    "The provider answered 503": "4/20",
  });
  expect(shares(table.findings)).toEqual({
    "arguments/unquoted-string in get_weather city": "8/16",
    "arguments/rounded-integer in get_weather city": "4/16",
  });
  expect(new Set(bodies()).size).toBe(1);
});

test("a call that the provider rejects is the model's error, and no transport failure", async () => {
  const { session } = await askedOnce(calling(PARIS), [400, { code: "tool_use_failed" }]);
  const table = await tableOf((await repeat(session, 1, 6)).session, 1);
  expect(shares([table.sound, ...table.failures])).toEqual({ "No error found": "3/6" });
});

test.each([
  [400, 1],
  [500, 8],
])("a constant %i ends the series early", async (status, least) => {
  const { causes, session } = await repeat((await askedOnce([status])).session, 1, 100);
  expect(causes).toEqual([`The provider answered ${status}`]);
  expect(session.runs.length).toBeGreaterThanOrEqual(least);
  expect(session.runs.length).toBeLessThan(least === 1 ? 2 : least + 4);
});

test("the baseline is the turn's own request, whatever the session has become", async () => {
  const { session, bodies } = await askedOnce(calling(PARIS));
  const changed = { ...session, system: "Be brief.", tools: [] };
  const { plan } = await repeat(changed, 1, 1, [{ kind: "present" }]);
  expect(plan.baseline).toMatchObject({ isExact: true, isComposable: true });
  expect(bodies().filter((body) => body === bodies()[0])).toHaveLength(2);
  expect(differences(...plan.requests.map(({ setup }) => setup))).toEqual([
    "another system prompt",
    "no tool `get_weather`",
  ]);
});

const APP_BODY =
  '{ "model": "m", "seed": 9007199254740993, "messages": [{"role":"user","content":"Paris?"}], "tools": [{"type":"function","function":{"name":"get_weather","parameters":{"type":"object"}}}] }';

test("a recorded turn is sent as the app sent it, and its variant keeps the app's fields", async () => {
  const { connection, bodies } = await endpoint(calling(PARIS));
  const request = {
    url: `${connection.baseUrl}/chat/completions`,
    headers: [],
    body: APP_BODY,
    changes: [],
    relayed: false,
  };
  const passed = { wire: "openai-chat", request, startedAt: 1, durationMs: 1, ending: { kind: "dropped" } };
  const recorded = { ...emptySession(), ...new Joiner().add(passed, (text) => text), head: 1 };
  const { plan } = await repeat(recorded, 1, 1, [{ kind: "strict", isStrict: true }]);
  expect(plan.baseline.isComposable).toBe(true);
  expect(bodies()).toContain(APP_BODY);
  expect(bodies().find((body) => body !== APP_BODY)).toMatch(/(?=.*"seed":9007199254740993)(?=.*"strict":true)/);
});

test("a turn of a pasted history is composed from what came before it, for the present model", async () => {
  const { connection, bodies } = await endpoint(calling(PARIS));
  const pasted = APP_BODY.replace("}]", '},{"role":"assistant","content":"Rain."},{"role":"user","content":"Sure?"}]');
  const { session } = readImport(pasted);
  const { plan } = await repeat({ ...session, connection: { ...connection, model: "mine" } }, 1, 1);
  expect(plan.baseline.isExact).toBe(false);
  expect(JSON.parse(bodies()[0])).toMatchObject({ model: "mine", messages: [{ content: "Paris?" }], tools: [{}] });
});

test.each(WIRE_IDS)("%s: each kind of variant runs, opens with its set-up and can be adopted", async (wire) => {
  const example = await finishedExample(wire);
  const { session } = await repeat(example, 1, 2, [
    { kind: "description", tool: 0, text: "Weather in a city." },
    { kind: "calling", calling: "prompted" },
    { kind: "strict", isStrict: true },
    { kind: "model", connection: { kind: "simulated", wire, fault: "unknown-tool" } },
  ]);
  expect(shares([(await tableOf(session, 1)).sound])).toEqual({ "No error found": "2/2 2/2 2/2 2/2 0/2" });
  expect(session.turns).toEqual(example.turns);

  const [baseline, ...variants] = session.series.map(({ setup }) => fullSetup(session.texts, setup));
  for (const variant of variants) {
    const adopted = withVariantAdopted(session, baseline, variant);
    expect(differences(presentSetup(adopted), variant)).toEqual([]);
    expect(adopted.tools[0].mock).toEqual(example.tools[0].mock);
  }

  const run = session.runs.find(({ series }) => series === 1);
  const opened = admitSession(withRunOpened(withRunOpened(session, run), run));
  const turn = opened.turns[opened.head];
  expect(opened.turns).toHaveLength(example.turns.length + 1);
  expect(opened.texts[turn.setup.tools[0]]).toContain("Weather in a city.");
  expect(requestText(opened.turns, turn)).toContain("Weather in a city.");
  expect(repeatedTurn(opened, turn.id)).toBe(1);
  expect(withoutSeries(session, session.series[1]).runs).toHaveLength(8);
  expect(withoutSeries(session, session.series[0])).not.toHaveProperty("runs");
});

test("a new variant is billed alone, at the entered prices", async () => {
  const asked = await askedOnce(calling(PARIS));
  const { session } = await repeat({ ...asked.session, modelFacts: [{ model: "m", inputPrice: 2 }] }, 1, 5);
  const turn = session.turns[1];
  const { requests } = await planRepeat(inlineHost(session).runner, session, turn, [
    { kind: "strict", isStrict: true },
  ]);
  const bill = billFor(session, turn, ordersFor(session, requests, 5), [900, 1000]);
  expect(bill).toEqual({ requests: 5, inputTokens: 5000, dollars: 0.01 });
});

test("a link keeps the counts with one branch, without frames and with secrets redacted", async () => {
  const secret = "sk-proj-0123456789abcdefghijklmnop";
  const withoutIndex = calling(PARIS).replace('"index":0,"id"', '"id"');
  const asked = await askedOnce(calling(PARIS), calling(`{"city":"${secret}"}`), withoutIndex);
  const { session } = await repeat(asked.session, 1, 6, [{ kind: "description", tool: 0, text: `Use ${secret}` }]);
  const opened = withRunOpened(session, session.runs.at(-1));
  const options = { ...SHARE, rawFrames: false };
  const received = decodeLink(shareLink(opened, options, "https://example.com/").link);

  expect(received.turns).toHaveLength(2);
  expect(JSON.stringify(received)).not.toContain(secret);
  const [before, after] = [await tableOf(session, 1), await tableOf(received, 1)];
  expect(after.findings.map(({ label }) => label)).toEqual(["stream/missing-index"]);
  expect(shares([before.sound, ...before.findings])).toMatchObject(shares([after.sound, ...after.findings]));
  expect(received.runs.filter(({ exchange }) => exchange.response.framesRemoved)).toHaveLength(8);

  const elsewhere = addTurn(session, null, { kind: "user", text: "Another matter" });
  expect(shareFile(elsewhere, SHARE)).not.toMatch(/"runs"|Use /);
  expect(shareFile(session, { ...SHARE, omitsRepeats: true })).not.toMatch(/"runs"|Use /);
});

test("damaged repeats are refused with their place", async () => {
  const { session } = await repeat(await finishedExample(), 1, 1);
  const [series] = session.series;
  expect(() => admitSession({ ...session, series: [] })).toThrow("runs.0: its series does not exist");
  expect(() => admitSession({ ...session, series: [{ ...series, turn: 0 }] })).toThrow("other than a model turn");
  const request = { ...series.request, body: { base: 1, pieces: [[0, 1e6]] } };
  expect(() => admitSession({ ...session, series: [{ ...series, request }] })).toThrow("series.0: its request copies");
});
