import { expect, test } from "vitest";
import { openUpstream } from "@/lib/cli/servers.testing";
import { inlineHost } from "@/lib/loop/testing";
import { exampleSession } from "@/lib/session/create";
import { addTurn } from "@/lib/session/tree";
import { askedWait } from "./asked-wait";
import { askPatiently, Throttle } from "./patient";
import { runPooled } from "./pool";
import { MAX_RETRIES } from "./standing";
import { wilson } from "./wilson";

const ANSWER = { choices: [{ index: 0, message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }] };

/** The last reply is given again and again. */
async function hostWith(...replies) {
  const upstream = await openUpstream((response) => {
    const [status, body, headers] = replies.length > 1 ? replies.shift() : replies[0];
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl: upstream.origin,
    model: "m",
    headerNames: [],
  };
  const host = inlineHost(addTurn({ ...exampleSession(), connection }, null, { kind: "user", text: "Hello" }));
  return { host, received: upstream.received };
}

const error = (fields = {}) => ({ error: { message: "No", ...fields } });

test("Wilson intervals are SciPy's", () => {
  expect(wilson(32, 40).low).toBeCloseTo(0.652427, 6);
  expect(wilson(32, 40).high).toBeCloseTo(0.895, 4);
  expect(wilson(0, 20)).toEqual({ low: 0, high: expect.closeTo(0.161125, 6) });
  expect(wilson(20, 20).high).toBe(1);
});

test("a wait is read from either header, from a date and from Google's details", () => {
  const asked = (headers, body = "") => askedWait({ headers: Object.entries(headers), body })?.ms;
  expect(asked({ "retry-after": "2", "retry-after-ms": "1500" })).toBe(1500);
  expect(asked({ "retry-after": "0.5" })).toBe(500);
  expect(asked({ "retry-after": "Wed, 21 Oct 2015 07:28:00 GMT" })).toBe(0);
  expect(asked({}, JSON.stringify([error({ details: [{}, { retryDelay: "7.5s" }] })]))).toBe(7500);
  expect(asked({ "retry-after": "-1" }, "not JSON")).toBeUndefined();
});

test("a try that is told to wait is made again, and leaves no turn", async () => {
  const { host } = await hostWith([429, error(), { "retry-after-ms": "5" }], [200, ANSWER, { "retry-after": "900" }]);
  const waits = [];
  const attempt = await askPatiently(host, new Throttle((wait) => waits.push(wait)));
  expect(attempt).toMatchObject({ kind: "answered", retries: 1 });
  expect(waits).toMatchObject([{ ms: 5, status: 429, askedBy: "retry-after-ms" }]);
  expect(host.session().turns.map(({ kind }) => kind)).toEqual(["user", "model"]);
});

test.each([
  ["an endless 429", [429, error(), { "retry-after": "0" }], "failed", MAX_RETRIES + 1],
  ["a 500", [500, error()], "failed", 1],
  ["a 401", [401, error()], "refused", 1],
  ["a wait of an hour", [429, error(), { "retry-after": "3600" }], "refused", 1],
  ["no credit", [429, error({ code: "insufficient_quota" })], "refused", 1],
  ["a call that the provider could not parse", [400, error({ code: "tool_use_failed" })], "answered", 1],
])("%s", async (_, reply, kind, requests) => {
  const { host, received } = await hostWith(reply);
  expect((await askPatiently(host, new Throttle())).kind).toBe(kind);
  expect(received).toHaveLength(requests);
});

test("Stop ends a wait", async () => {
  const { host, received } = await hostWith([429, error(), { "retry-after": "100" }]);
  const controller = new AbortController();
  const pause = new Throttle(() => setTimeout(() => controller.abort()));
  expect(await askPatiently({ ...host, signal: controller.signal }, pause)).toEqual({ kind: "cancelled" });
  expect(received).toHaveLength(1);
});

test("a pool keeps to its size, and starts nothing after a throw", async () => {
  const started = [];
  let running = 0;
  let most = 0;
  const pool = runPooled([...Array(50).keys()], { concurrency: 3, signal: new AbortController().signal }, async (n) => {
    started.push(n);
    most = Math.max(most, ++running);
    await new Promise((resume) => setTimeout(resume));
    running--;
    if (n === 9) throw new Error("Nine");
  });
  await expect(pool).rejects.toThrow("Nine");
  expect({ most, running, started: started.length }).toEqual({ most: 3, running: 0, started: 12 });
});
