import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readImport } from "@/lib/import/read-import";
import { finishedExample } from "@/lib/loop/testing";
import { composeRequest } from "@/lib/models/compose/compose";
import { planRequest } from "@/lib/models/compose/plan";
import { readingOf } from "@/lib/wire/turn-reading";
import { admitSession } from "./admit";
import { requestText } from "./request-text";

const session = await finishedExample();

function admitChanged(change) {
  const copy = structuredClone(session);
  change(copy);
  return () => admitSession(copy);
}

test("a session comes through its file unchanged", () => {
  expect(admitSession(JSON.parse(JSON.stringify(session)))).toEqual(session);
});

test("a file of version 1 opens whole", () => {
  const text = readFileSync(new URL("released/version-1.json", import.meta.url), "utf8");
  const opened = admitSession(JSON.parse(text));
  expect(opened).toEqual({ ...JSON.parse(text), version: 2 });
  expect(JSON.parse(requestText(opened.turns, opened.turns[3])).messages).toHaveLength(3);
  expect(readingOf(opened.turns[3]).parts[0].text).toContain("light rain");
});

test("a file of version 1 with a paste, mocks, a denial and drafts opens whole", async () => {
  const text = readFileSync(new URL("released/version-1-debugger.json", import.meta.url), "utf8");
  const opened = admitSession(JSON.parse(text));
  expect(opened).toEqual({ ...JSON.parse(text), version: 2 });
  const { body } = await composeRequest(planRequest(opened));
  expect(body).toMatch(/"seed":7.*"x_trace":"t".*Lima.*Denied: Not there.*data:image\/png/);
});

test("a file of version 2 opens whole, and its calls are read from text as they were", () => {
  const text = readFileSync(new URL("released/version-2.json", import.meta.url), "utf8");
  const opened = admitSession(JSON.parse(text));
  expect(opened).toEqual(JSON.parse(text));
  expect([1, 5, 7].map((id) => readingOf(opened.turns[id]).parts)).toMatchObject([
    [{ name: "orders_find", argumentsText: '{"number":7}' }],
    [{ name: "get_weather", argumentsText: '{"city":"Lima"}' }],
    [{ text: expect.stringContaining("light rain") }],
  ]);
});

test("a recording of version 2 opens whole", () => {
  const { session } = readImport(readFileSync(new URL("released/version-2.toolfiddle.jsonl", import.meta.url), "utf8"));
  expect(session.turns.map(({ kind }) => kind)).toEqual(["user", "model", "result", "model"]);
  expect(JSON.parse(requestText(session.turns, session.turns[3])).messages).toHaveLength(3);
  expect(session.tools).toMatchObject([{ definition: expect.stringContaining("get_weather") }]);
});

test.each([
  ["newer Toolfiddle", (copy) => Object.assign(copy, { version: 3, more: true })],
  ["not a Toolfiddle session", (copy) => delete copy.format],
  ["damaged at connection.apiKey", (copy) => Object.assign(copy.connection, { apiKey: "k" })],
  ["its parent is not an earlier turn", (copy) => Object.assign(copy.turns[1], { parent: 3 })],
  ["a turn that does not exist", (copy) => Object.assign(copy, { head: 4 })],
  ["a text that does not exist", (copy) => copy.texts.pop()],
  ["other than an earlier model turn", (copy) => Object.assign(copy.turns[2].call, { turn: 0 })],
  ["beyond the end", (copy) => copy.turns[3].exchange.request.body.pieces.push([1e6, 1])],
  ["twice, or out of order", (copy) => copy.turns[3].exchange.request.body.pieces.push([0, 400])],
  [
    "over the limit of 100 MB",
    (copy) => Object.assign(copy.turns[3].exchange.request.body, { pieces: Array(101).fill("x".repeat(1e6)) }),
  ],
])("refuses with: %s", (message, change) => {
  expect(admitChanged(change)).toThrow(message);
});
