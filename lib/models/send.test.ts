import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { send } from "@/lib/loop/drive";
import { inlineHost } from "@/lib/loop/testing";
import { exampleSession } from "@/lib/session/create";
import { readingOf } from "@/lib/wire/turn-reading";
import { failureOf } from "./failure";

async function turnFrom(handler, access = { headers: [] }) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl,
    model: "m",
    headerNames: [],
  };
  const host = inlineHost({ ...exampleSession(), connection }, access);
  await send(host);
  return host.session().turns[1];
}

const textFrame = (content) =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: "stop" }] })}\r\n\r\n`;

test("bytes that arrive one at a time, inside characters and line ends, are kept exactly", async () => {
  const body = `\uFEFF${textFrame("é🌧")}${textFrame("雨")}`;
  const turn = await turnFrom(async (_, response) => {
    for (const byte of Buffer.from(body))
      await new Promise((sent) => response.write(Buffer.of(byte), () => setImmediate(sent)));
    response.end();
  });
  expect(turn.exchange.response.body).toBe(body);
  expect(turn.exchange.response.frameTimes).toHaveLength(2);
  expect(readingOf(turn).parts).toEqual([{ kind: "text", text: "é🌧雨" }]);
});

test("a response without end is cut at the limit, and its start is kept", async () => {
  const frame = `: ${"x".repeat(1_000_000)}\n\n`;
  const turn = await turnFrom((_, response) =>
    Readable.from([textFrame("Start"), ...Array(120).fill(frame)]).pipe(response),
  );
  expect(failureOf(turn).title).toContain("100 MB");
  expect(readingOf(turn).parts[0].text).toBe("Start");
  expect(turn.exchange.response.body.length).toBeLessThanOrEqual(100_000_000);
});

test("only listed response headers keep their values", async () => {
  const turn = await turnFrom((_, response) =>
    response.writeHead(200, { "openai-organization": "acme", "x-request-id": "r1" }).end(),
  );
  expect(Object.fromEntries(turn.exchange.response.headers)).toMatchObject({
    "openai-organization": "••••••••",
    "x-request-id": "r1",
  });
});

test("a short key is masked in an error, and left alone in what a model says", async () => {
  const access = { key: "rain", headers: [] };
  const refused = await turnFrom(
    (_, response) => response.writeHead(401).end('{"error":"Bad key rain for training"}'),
    access,
  );
  expect(failureOf(refused).words).toBe("Bad key •••••••• for training");
  const answered = await turnFrom((_, response) => response.end(textFrame("light rain")), access);
  expect(answered.exchange.response.body).toBe(textFrame("light rain"));
});

test("ordinary header values, and a secret that the request itself holds, are left alone in an answer", async () => {
  const access = {
    key: "lm-studio",
    headers: [
      ["x-env", "production"],
      ["x-title", "Get the current weather"],
      ["accept", "application/json"],
    ],
  };
  const body = `${textFrame("lm-studio in production: Get the current weather as application/json")}data: {"error":null}\n\n`;
  const { exchange } = await turnFrom((_, response) => response.end(body), access);
  expect(exchange.response).toMatchObject({ body });
  expect(exchange.response.masked).toBeUndefined();
});

test("a key that an answer spreads over frames is not kept", async () => {
  const access = { key: "sk-first1half-second2half", headers: [] };
  const turn = await turnFrom(
    (_, response) => response.end(textFrame("Yours: sk-first1half") + textFrame("-second2half")),
    access,
  );
  expect(readingOf(turn).parts[0].text).toBe("Yours: ••••••••");
  expect(JSON.stringify(turn)).not.toContain("half");
  expect(turn.exchange.response).toMatchObject({ masked: true, framesRemoved: true });
});

test.each([
  [{ key: "ключ", headers: [] }, "a character that headers cannot carry"],
  [{ headers: [["x a", "1"]] }, "not a legal header name"],
  [{ headers: [["Cookie", "1"]] }, "may not set the header"],
])("a header that cannot be sent is refused by name: %j", async (access, message) => {
  await expect(turnFrom(() => undefined, access)).rejects.toThrow(message);
});
