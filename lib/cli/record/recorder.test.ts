import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { readImport } from "@/lib/import/read-import";
import { conversationEnds } from "@/lib/import/recording/conversations";
import { requestText } from "@/lib/session/request-text";
import { listenOnLoopback } from "../server/listen";
import { openServer, rawRequest } from "../servers.testing";
import { Recorder } from "./recorder";
import { frame, inTurn, post, recording, replaying, user, whole } from "./recording.testing";

describe("passing through", () => {
  test("changes no byte or header, adds no key, and stores none", async () => {
    const packed = gzipSync(whole({ content: "Your key is planted-12345" }));
    const { upstream, base, file, session, printed } = await recording((response) =>
      response
        .writeHead(201, "Made", [
          "X-Odd",
          "a",
          "Set-Cookie",
          "planted=1",
          "Set-Cookie",
          "b=2",
          "Content-Encoding",
          "gzip",
        ])
        .end(packed),
    );
    const body = '{ "n": 1.0,\n "messages": [{"role":"user","content":"é planted-67890"}] }';
    const headers = { Authorization: "Bearer planted-12345", Cookie: "planted-cookie", "X-Org": "planted-org" };
    const [response] = await once(
      request(`${base}/chat/completions?key=planted-67890`, { method: "POST", headers }).end(body),
      "response",
    );
    expect(await buffer(response)).toEqual(packed);
    expect([response.statusCode, response.statusMessage, ...response.rawHeaders.slice(0, 6)]).toEqual([
      201,
      "Made",
      "X-Odd",
      "a",
      "Set-Cookie",
      "planted=1",
      "Set-Cookie",
      "b=2",
    ]);
    const [seen] = upstream.received;
    expect([seen.url, String(seen.body)]).toEqual(["/v1/chat/completions?key=planted-67890", body]);
    expect(Object.keys(seen.headers).sort()).toEqual([
      "authorization",
      "connection",
      "content-length",
      "cookie",
      "host",
      "x-org",
    ]);
    expect(file() + printed).not.toContain("planted");
    expect(session().turns[1].exchange.response.body).toContain("Your key is ••••••••");
  });

  test("a key that a model spreads over frames is not stored", async () => {
    const { base, file } = await recording(
      inTurn(frame({ content: "plan" }) + frame({ content: "ted-12345" }, "stop")),
    );
    await (await post(base, { messages: [user("Hi")] }, { headers: { "x-api-key": "planted-12345" } })).text();
    expect(file()).not.toContain("ted-12345");
  });

  test("credentials in the body, the path and parts of headers are not stored, and still replay", async () => {
    const { base, file, printed, session } = await recording((response) =>
      response.writeHead(401).end('{"error":{"message":"planted-cookie1 planted-pass sk-planted0123456789abc"}}'),
    );
    const headers = {
      "x-api-key": "planted-path1",
      cookie: "theme=dark; sid=planted-cookie1",
      authorization: `Basic ${btoa("me:planted-pass")}`,
      "x-gateway": "sk-planted0123456789abc",
    };
    const body = {
      messages: [user("https://example.com/?order=kept-12345")],
      api_key: "planted-body1",
      prompt_cache_key: "kept-cache1",
      mcp_servers: [{ url: "https://example.com/mcp?t=planted-query1", authorization_token: "planted-token1" }],
      tools: [
        { type: "mcp", authorization: "planted-token2", headers: { "X-Api": "Bearer planted-token3" } },
        { name: "get", input_schema: { properties: { headers: { description: "Takes 2 kept headers" } } } },
      ],
    };
    await (await post(base, body, { headers }, "/planted-path1/messages")).text();
    expect(file() + printed).not.toContain("planted");
    for (const text of ["kept-12345", "kept-cache1", "2 kept headers"]) expect(file()).toContain(text);
    expect((await post(await replaying(session()), body, {}, "/messages")).status).toBe(401);
  });

  test("an app that hangs up after the last frame has stopped nothing", async () => {
    const { base, session, printed } = await recording((response) =>
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(`${frame({ content: "Hi" }, "stop")}data: [DONE]\n\n`),
    );
    const reader = (await post(base, { messages: [user("Hi")] })).body.getReader();
    await reader.read();
    await reader.cancel();
    await expect.poll(() => printed).toEqual([expect.stringContaining("200 in")]);
    expect(session().turns[1].exchange.ending.kind).toBe("complete");
  });

  test("a request that is refused before its end is recorded whole", async () => {
    const upstream = createServer((_incoming, response) => response.writeHead(413).end("Too large"));
    const port = await listenOnLoopback(upstream, 0);
    onTestFinished(() => upstream.close().closeAllConnections());
    let file = "";
    const append = (line) => {
      file += line;
    };
    const { config } = await openServer({ recorder: new Recorder(`http://127.0.0.1:${port}`, { append }, () => {}) });
    const sending = request(`${config.recordsAt}/chat/completions`, { method: "POST" });
    sending.write('{"messages": [{"role": "user", ');
    const [response] = await once(sending, "response");
    await once(response, "readable");
    sending.end('"content": "The rest"}]}');
    expect(String(await buffer(response))).toBe("Too large");
    expect(readImport(file).session.turns[0].text).toBe("The rest");
  });

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["zstd", zstdCompressSync],
  ])("a request in %s is recorded and replayed", async (encoding, compress) => {
    const { base, session } = await recording(inTurn(whole({ content: "Ok" })));
    const init = { headers: { "content-encoding": encoding }, body: compress('{"messages": []}') };
    await (await post(base, "", init)).text();
    const again = await replaying(session());
    expect(await (await post(again, "", init)).text()).toBe(whole({ content: "Ok" }));
    expect(await (await post(again, "", { ...init, body: "plain" })).text()).toContain("cannot be decompressed");
  });

  test("a frame arrives before the next is sent, and an abort reaches the upstream", async () => {
    let closed: Promise<unknown>;
    const { base, session, printed } = await recording((response) => {
      closed = once(response, "close");
      response.write(frame({ content: "First" }));
    });
    const stopping = new AbortController();
    const response = await post(base, { messages: [user("Hi")] }, { signal: stopping.signal });
    expect(Buffer.from((await response.body.getReader().read()).value).toString()).toContain("First");
    stopping.abort();
    await closed;
    await expect.poll(() => printed).toHaveLength(1);
    expect(session().turns[1].exchange).toMatchObject({
      ending: { kind: "stopped" },
      response: { body: frame({ content: "First" }) },
    });
  });

  test("50 streams at once do not mix", async () => {
    const waiting = [];
    const { base, session } = await recording(async (response, { body }) => {
      if (waiting.push([response, JSON.parse(body).messages[0].content]) < 50) return;
      for (let round = 0; round < 20; round++) {
        for (const [open, name] of waiting) open.write(frame({ content: `${name}é` }));
        await new Promise(setImmediate);
      }
      for (const [open] of waiting) open.end();
    });
    const names = Array.from({ length: 50 }, (_, number) => `n${number}`);
    const expected = (name) => frame({ content: `${name}é` }).repeat(20);
    const texts = await Promise.all(names.map(async (name) => (await post(base, { messages: [user(name)] })).text()));
    expect(texts).toEqual(names.map(expected));
    const { turns } = session();
    const ends = conversationEnds(turns);
    expect(ends).toHaveLength(50);
    for (const end of ends) {
      expect(end.exchange.response.body).toBe(expected(turns[end.parent].text));
      expect(requestText(turns, end)).toBe(JSON.stringify({ messages: [user(turns[end.parent].text)] }));
    }
  });

  test("a dropped stream, no upstream, a broken body and other paths are each passed on as they are", async () => {
    const { base, session, printed } = await recording((response, { body, method }) => {
      if (method === "GET") response.writeHead(302, { location: "/elsewhere" }).end();
      else if (String(body) === "{broken") response.writeHead(400).end('{"error":{"message":"Bad JSON"}}');
      else if (String(body).includes("drop")) response.write(frame({ content: "Half" }), () => response.destroy());
      else response.destroy();
    });
    await expect((await post(base, { messages: [user("drop")] })).text()).rejects.toThrow();
    expect((await (await post(base, { messages: [user("gone")] })).json()).error.message).toContain("no answer from");
    expect((await post(base, "{broken")).status).toBe(400);
    expect((await fetch(`${base}/models`, { redirect: "manual" })).headers.get("location")).toBe("/elsewhere");
    expect(conversationEnds(session().turns).map(({ exchange }) => exchange.ending.kind)).toEqual([
      "complete",
      "unreachable",
      "dropped",
    ]);
    expect(printed.at(-1)).toContain("not recorded");
  });

  test("a full disk stops the recording and not the app", async () => {
    const { base, printed } = await recording(inTurn("one", "two"), (line) => {
      if (line.includes("recorded")) throw new Error("The disk is full.");
    });
    for (const text of ["one", "two"]) expect(await (await post(base, { messages: [] })).text()).toBe(text);
    expect(printed).toEqual(Array(2).fill(expect.stringContaining("not recorded: The disk is full.")));
  });
});

test("web pages, other hosts and other paths are refused, by record and by replay", async () => {
  const { base, server, upstream, session } = await recording(inTurn(whole({ content: "Hi" })));
  await (await post(base, { messages: [] })).text();
  for (const origin of [server.origin, await replaying(session())]) {
    for (const headers of [
      { origin: "https://example.com" },
      { origin },
      { "sec-fetch-site": "cross-site" },
      { host: "example.com" },
    ]) {
      expect((await rawRequest(origin, { method: "POST", path: "/v1/chat/completions", headers })).statusCode).toBe(
        403,
      );
    }
  }
  for (const path of ["/v2/messages", "/v1/../admin", "/api/recording", `${upstream.origin}/v1/models`]) {
    expect((await rawRequest(server.origin, { path })).statusCode).toBe(404);
  }
  expect(upstream.received).toHaveLength(1);
});
