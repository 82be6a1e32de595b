import { expect, test } from "vitest";
import { exampleSession } from "@/lib/session/create";
import { withDecision, withResultDraft } from "@/lib/session/drafts";
import { addTurn, branchTo } from "@/lib/session/tree";
import { answerAsChosen } from "./answer";
import { run, step } from "./drive";
import { nextAction, placedCalls } from "./next-action";
import { inlineHost } from "./testing";
import { judgeCall } from "./verdicts";
import { editOf, submitWriting } from "./writing";

const READ = JSON.stringify({
  name: "read",
  parameters: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
});
const ECHO = { kind: "function", text: "", isError: false, code: "(args) => args" };
const denying = (when) => ({ mode: "allow", reason: "", rules: [{ when, reason: "Not yours." }] });

function waitingOn(texts, permission, settings = {}) {
  const start = {
    ...exampleSession(),
    settings: { stream: true, ...settings },
    tools: [{ id: 0, definition: READ, enabled: true, mock: ECHO, permission }],
  };
  const calls = texts.map((argumentsText) => ({ name: "read", argumentsText }));
  const asked = addTurn(start, null, { kind: "user", text: "Read it." });
  return inlineHost(submitWriting(asked, { parent: 0, text: "", calls }));
}

const results = (host) => branchTo(host.session().turns, host.session().head).filter(({ kind }) => kind === "result");
const firstWaiting = (host) => nextAction(host.session()).waiting[0];

test("a deny rule sees the arguments as the tool would, so a quoted id does not slip past it", async () => {
  const host = waitingOn(['{"id":"7"}', '{"id":"8"}'], denying('{"id":7}'), { validation: "coercing" });
  await run(host);
  expect(results(host)).toMatchObject([
    { source: "denial", text: "Denied: Not yours.", isError: true },
    { source: "mock", text: expect.stringMatching(/"id": ?8/), coerced: true },
  ]);
});

test.each([
  ["an unreadable rule", '{"id":7}', '{"id":'],
  ["double-encoded arguments", '"{\\"id\\":7}"', '{"id":7}'],
  ["a quoted number", '{"id":"500"}', '{"id":{"$gt":100}}'],
  ["an operator without its sign", '{"id":500}', '{"id":{"gt":100}}'],
  ["broken arguments", '{"id":7', '{"id":7}'],
])("with %s nothing runs until a person decides", async (_, text, when) => {
  const host = waitingOn([text], denying(when));
  expect(await step(host)).toMatchObject({ kind: "needs-approval" });
  expect(await answerAsChosen(host, firstWaiting(host), { kind: "mock" })).toMatchObject({ kind: "needs-approval" });
  expect(results(host)).toEqual([]);
});

test("neither a typed result nor an approval gets past a denial", async () => {
  const host = waitingOn(['{"id":7}'], denying('{"id":7}'));
  const { key } = firstWaiting(host);
  host.update((session) => withResultDraft(session, key, { text: "secret", isError: false }));
  host.update((session) => withDecision(session, key, { isApproved: true }));
  await step(host);
  expect(results(host)).toMatchObject([{ source: "denial" }]);
});

test("an approval is for one call", async () => {
  const host = waitingOn(['{"id":1}', '{"id":2}'], { mode: "ask", reason: "", rules: [] });
  host.update((session) => withDecision(session, { turn: 1, index: 1 }, { isApproved: true }));
  expect(await run(host)).toMatchObject({ kind: "needs-approval", call: { index: 0 } });
  expect(results(host)).toMatchObject([{ call: { index: 1 }, permission: "approved" }]);
});

test("an answered call keeps its verdicts when the policy and the permission change", async () => {
  const host = waitingOn(['{"id":"7"}'], undefined, { validation: "coercing" });
  await step(host);
  const [tool] = host.session().tools;
  const changed = { ...host.session(), settings: { stream: true }, tools: [{ ...tool, permission: denying("{}") }] };
  const [placed] = placedCalls(changed.turns[1]);
  const [result] = results(host);
  expect(await judgeCall(host.runner, changed, placed, result)).toMatchObject({
    schema: "pass",
    allowed: { kind: "allowed" },
  });
  expect(await judgeCall(host.runner, changed, placed)).toMatchObject({ schema: "fail", allowed: { kind: "denied" } });
});

test("editing one parallel call keeps the other's result, and no later turn", async () => {
  const host = waitingOn(['{"id":1}', '{"id":2}']);
  await run(host);
  const before = host.session();
  const draft = editOf(before.turns[1]);
  const edited = submitWriting(before, {
    ...draft,
    calls: [draft.calls[1], { name: "read", argumentsText: '{"id":3}' }],
  });
  expect(edited.turns.slice(0, before.turns.length)).toEqual(before.turns);
  expect(branchTo(edited.turns, edited.head).slice(1)).toMatchObject([
    { kind: "written" },
    { kind: "result", call: { index: 0 }, text: expect.stringContaining("2") },
  ]);
  expect(nextAction(edited).waiting).toMatchObject([{ call: { argumentsText: '{"id":3}' } }]);
});
