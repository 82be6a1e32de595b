import { describe, expect, test } from "vitest";
import { WIRE_IDS } from "@/lib/session/constants";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { estimatePlan } from "./estimate-plan";
import { upcomingRequest } from "./next-request";
import { findOverflow } from "./overflow";
import { publishedWindow } from "./published-window";
import { totalOf } from "./split";

const words = (count) => " word".repeat(count);
const result = (index, text) => ({ kind: "result", call: { turn: 1, index }, source: "mock", text, isError: false });
const calls = ["small", "large"].map((name) => ({ id: `id_${name}`, name, argumentsText: "{}" }));
const TURNS = [
  { kind: "user", text: words(100) },
  { kind: "written", setup: { tools: [] }, text: "Looking.", calls },
  // Answered out of order, and sent in order.
  result(1, words(2000)),
  result(0, "ok"),
  { kind: "written", setup: { tools: [] }, text: words(100), calls: [] },
  { kind: "user", text: "And now?" },
];

function estimateOf(wire, turns = TURNS) {
  const start = {
    ...exampleSession(),
    connection: { kind: "simulated", wire },
    settings: { stream: true, maxTokens: 50 },
  };
  const session = turns.reduce((grown, turn) => addTurn(grown, grown.head, turn), start);
  return estimatePlan(upcomingRequest(session).plan);
}

const lostTurns = ({ lost }) => lost.map(({ items }) => items[0].turn);

describe.each(WIRE_IDS)("%s", (wire) => {
  test("a request fits only with room for the answer, unless the limit is on input alone", async () => {
    const estimate = await estimateOf(wire);
    const total = totalOf(estimate.split);
    expect(findOverflow(estimate, { tokens: total + 50 })).toBeUndefined();
    expect(findOverflow(estimate, { tokens: total + 49 })).toMatchObject({ excess: 1, reserved: 50 });
    expect(findOverflow(estimate, { tokens: total, isInputOnly: true })).toBeUndefined();
    expect(findOverflow(estimate, { tokens: total, isInputOnly: true }, total + 7)).toMatchObject({ excess: 7 });
  });

  test("the largest result is blamed, and the oldest messages go, calls with their results", async () => {
    const estimate = await estimateOf(wire);
    const overBy = (excess) => findOverflow(estimate, { tokens: totalOf(estimate.split) + 50 - excess });
    expect(overBy(10).largestResult).toMatchObject({ name: "large", turn: 2 });
    expect(overBy(10).isResultToBlame).toBe(true);
    expect(lostTurns(overBy(10))).toEqual([0]);
    expect(lostTurns(overBy(500))).toEqual([0, 1]);
    expect(overBy(500).lost[1].items.flatMap(({ results }) => results)).toHaveLength(2);
    expect(overBy(500).remainingExcess).toBe(0);
  });

  test("a small result is not blamed for a long message, though the rest would fit without it", async () => {
    const estimate = await estimateOf(
      wire,
      TURNS.with(2, result(1, words(20))).with(0, { kind: "user", text: words(2000) }),
    );
    const overflow = findOverflow(estimate, { tokens: totalOf(estimate.split) + 49 });
    expect(overflow).toMatchObject({ largestResult: { name: "large" }, isResultToBlame: false });
  });

  test("trimming cannot make room for a newest result that is too large", async () => {
    const overflow = findOverflow(await estimateOf(wire, TURNS.slice(0, 4)), { tokens: 1500 });
    expect(lostTurns(overflow)).toEqual([0]);
    expect(overflow.remainingExcess).toBeGreaterThan(500);
  });
});

test("OpenAI's published windows hold for exact ids at its own address only", () => {
  const at = (baseUrl, model) => publishedWindow({ kind: "endpoint", baseUrl, model });
  expect(at("https://api.openai.com/v1", "gpt-4o")).toEqual({ tokens: 128_000 });
  expect(at("https://api.openai.com/v1", "gpt-5")).toEqual({ tokens: 272_000, isInputOnly: true });
  expect(at("https://api.openai.com/v1", "gpt-4o-unheard-of")).toBeUndefined();
  expect(at("https://example.test/v1", "gpt-4o")).toBeUndefined();
});
