import { expect, test } from "vitest";
import { finishedExample } from "@/lib/loop/testing";
import { WIRE_IDS } from "@/lib/session/constants";
import { requestText } from "@/lib/session/request-text";
import { readResponse } from "@/lib/wire/reader";
import { costOf, formatCost } from "./cost";
import { estimateRequest } from "./estimate";
import { definitionsTax, pastRequests, totalCost } from "./growth";
import { withFacts } from "./model-facts";
import { readAmount } from "./read-amount";

const requestsOf = (session) =>
  pastRequests(
    session,
    undefined,
    async (turn) => estimateRequest(session.connection.wire, "", requestText(session.turns, turn)).split,
  );

test.each(WIRE_IDS)("%s: each request carries the definitions again, as they were then", async (wire) => {
  const session = withFacts({ ...(await finishedExample(wire)), tools: [] }, { inputPrice: 2, outputPrice: 8 });
  const [first, second, ...rest] = await requestsOf(session);
  expect(rest).toEqual([]);
  expect(first).toMatchObject({ split: { results: 0 }, reported: undefined, cost: { isReported: false } });
  expect(second.split.results).toBeGreaterThan(0);
  const { tools } = first.split;
  expect(tools).toBeGreaterThan(0);
  const resentCost = { dollars: (2 * tools) / 1e6 };
  expect(definitionsTax([first, second])).toMatchObject({ times: 2, tokens: 2 * tools, resent: tools, resentCost });
});

test("a refused request is not among them", async () => {
  const session = await finishedExample();
  const last = session.turns.at(-1);
  const response = { status: 429, headers: [], body: '{"error":{"message":"Slow down"}}', frameTimes: [] };
  const turns = session.turns.with(last.id, { ...last, exchange: { ...last.exchange, response } });
  expect(await requestsOf({ ...session, turns })).toHaveLength(1);
});

test("a reported cost is taken over the entered prices", () => {
  const prices = { inputPrice: 100, outputPrice: 100 };
  const usageOf = (wire, body) => readResponse(wire, JSON.stringify(body)).usage;
  const chat = usageOf("openai-chat", { choices: [], usage: { prompt_tokens: 9, cost: 0 } });
  const responses = usageOf("openai-responses", {
    output: [],
    usage: { input_tokens: 9, cost_in_usd_ticks: 8_000_000 },
  });
  expect(formatCost(costOf(chat, prices))).toBe("$0.00");
  expect(formatCost(costOf(responses, prices))).toBe("$0.0008");
});

test("entered prices apply to fresh, cached and output tokens, and a part never passes for the whole", () => {
  const usage = { input: 3e6, cached: 2e6, output: 1e6 };
  expect(formatCost(costOf(usage, { inputPrice: 2, cachedPrice: 0.25, outputPrice: 10 }))).toBe("about $12.50");
  expect(costOf(usage, { inputPrice: 2, outputPrice: 10 }).dollars).toBe(16);
  expect(costOf(usage, { inputPrice: 2 })).toBeUndefined();
  expect(totalCost([{ dollars: 1, isReported: true }, undefined])).toBeUndefined();
});

test("facts are kept by model, and go when they are cleared", async () => {
  const priced = withFacts({ connection: { kind: "endpoint", model: "a" } }, { inputPrice: 1 });
  const both = withFacts({ ...priced, connection: { kind: "simulated" } }, { contextWindow: 500 });
  expect(both.modelFacts).toHaveLength(2);
  expect(withFacts(both, { contextWindow: undefined }).modelFacts).toEqual([{ model: "a", inputPrice: 1 }]);
});

test("amounts are read as people write them, and never misread", () => {
  const tokens = ["8192", "8,192", " 128k", "1.05M", "0", "1.5", "8,19", "-1", "1e400", "9".repeat(30)];
  expect(tokens.flatMap((typed) => readAmount(typed, "tokens") ?? [])).toEqual([8192, 8192, 128_000, 1_050_000]);
  const prices = ["2.50", "$3", ".15", "0", "2,50", "-1", "free", ""];
  expect(prices.flatMap((typed) => readAmount(typed, "price") ?? [])).toEqual([2.5, 3, 0.15, 0]);
});
