import { describe, expect, test } from "vitest";
import { callModel } from "@/lib/loop/call-model";
import { run } from "@/lib/loop/drive";
import { finishedExample, inlineHost } from "@/lib/loop/testing";
import { submitWriting } from "@/lib/loop/writing";
import { admitSession } from "@/lib/session/admit";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import { requestText } from "@/lib/session/request-text";
import { MASK } from "@/lib/session/secrets";
import { readingOf } from "@/lib/wire/turn-reading";
import { findSuspects } from "./redact";
import { shareFile } from "./share";

const shared = (session, options) =>
  admitSession(
    JSON.parse(
      shareFile(session, { allBranches: false, rawFrames: true, redactSuspects: false, keys: [], ...options }),
    ),
  );
const modelTurns = (session) => session.turns.filter(({ kind }) => kind === "model");
const requests = (session) => modelTurns(session).map((turn) => requestText(session.turns, turn));

test("the visible branch keeps its exact requests, and nothing of the branch that it was retried from", async () => {
  const host = inlineHost({ ...exampleSession(), system: "An abandoned prompt" });
  await run(host);
  host.update((session) => ({ ...session, system: "A better prompt" }));
  await callModel(host, 0);
  await run(host);
  const branch = shared(host.session());
  expect(branch.turns).toHaveLength(4);
  expect(requests(branch)).toEqual(requests(host.session()).slice(2));
  expect(JSON.stringify(branch)).not.toContain("abandoned");
  expect(shared(host.session(), { allBranches: true })).toEqual(host.session());
});

test("a header value that is a plain word is not masked in the text", async () => {
  const session = await finishedExample();
  expect(shared(session, { keys: ["get_weather", "conditions"] })).toEqual(session);
});

test("a session grows linearly with its turns", async () => {
  const sizeAfter = async (runLimit) => {
    const host = inlineHost({ ...exampleSession(), settings: { stream: true, toolChoice: "required", runLimit } });
    await run(host);
    return JSON.stringify(host.session()).length;
  };
  expect(await sizeAfter(80)).toBeLessThan(4.1 * (await sizeAfter(20)));
});

describe.each(WIRE_IDS)("%s", (wire) => {
  test("without frames it reads the same", async () => {
    const session = await finishedExample(wire);
    const told = (turn) => ({
      ...readingOf(turn),
      partFrames: undefined,
      finishFrame: undefined,
      assembled: JSON.parse(readingOf(turn).assembled),
    });
    const short = shared(session, { rawFrames: false });
    expect(modelTurns(short).map(told)).toEqual(modelTurns(session).map(told));
    expect(modelTurns(short)[1].exchange.response.framesRemoved).toBe(true);
  });

  test("a key that the model repeated, spread over frames, is masked everywhere", async () => {
    const key = "Qx7-not-key-shaped-41";
    const host = inlineHost(
      withMessageDraft({ ...exampleSession(), connection: { kind: "simulated", wire } }, `Weather in "${key}"?`),
    );
    await run(host);
    expect(readingOf(host.session().turns[1]).assembled).toContain(key);
    const clean = shared(host.session(), { keys: [key] });
    const everything = [
      JSON.stringify(clean),
      ...requests(clean),
      ...modelTurns(clean).map((turn) => readingOf(turn).assembled),
    ];
    expect(everything.join()).not.toContain("Qx7");
    expect(requests(clean)).toEqual(requests(host.session()).map((text) => text.replaceAll(key, "••••••••")));
  });
});

test.each([
  ["Authorization: Bearer abc123def456", ["abc123def456"]],
  ['{"api_key": "9f8e7d6c5b4a"}', ["9f8e7d6c5b4a"]],
  ["postgres://app:hunter2hunter2@db/main", ["hunter2hunter2"]],
  ['{"password": {"type": "string"}, "secret": "description"} task-management-system', []],
])("what looks like a secret in %s", (system, values) => {
  expect(findSuspects({ ...exampleSession(), system }).map(({ value }) => value)).toEqual(values);
});

test("a secret is redacted in every place that a person can type", async () => {
  const secret = "sk-planted0123456789abcdef";
  const content = { text: secret, isError: false };
  const calls = [{ name: "get_weather", argumentsText: JSON.stringify({ city: secret }) }];
  const finished = await finishedExample();
  const mock = {
    kind: "function",
    ...content,
    code: secret,
    cases: [{ when: secret, ...content }],
    sequence: [content],
  };
  const permission = { mode: "ask", reason: secret, rules: [{ when: secret, reason: secret }] };
  const written = submitWriting(finished, { parent: finished.head, text: secret, calls });
  const session = {
    ...written,
    tools: [{ ...finished.tools[0], mock, permission, contract: [{ payload: secret, expected: "accepted" }] }],
    notes: [{ turn: 1, text: secret }],
    drafts: {
      ...written.drafts,
      writings: [{ parent: written.head, text: secret, calls }],
      decisions: [{ call: { turn: written.head, index: 0 }, isApproved: false, reason: secret }],
    },
  };
  const file = shareFile(session, { allBranches: false, rawFrames: true, redactSuspects: true, keys: [] });
  expect(admitSession(JSON.parse(file))).toEqual(JSON.parse(JSON.stringify(session).replaceAll(secret, MASK)));
});
