import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readBaseUrl } from "@/lib/models/base-url";
import { KEY_PLACEHOLDER, RELAY_ERROR_HEADER, RELAY_PATH } from "@/lib/models/relay-protocol";
import { MASK } from "@/lib/session/secrets";
import { listenOnLoopback } from "../server/listen";
import { callRelay, openServer, openUpstream, rawRequest, relayHeaders, testProvider } from "../servers.testing";

const KEY = "planted-$&-key/123";
const WITH_KEY = { PROVIDER_KEY: KEY };
const BEARER = [["Authorization", `Bearer ${KEY_PLACEHOLDER}`]];

async function openRelay(answer, environment = {}) {
  const upstream = await openUpstream(answer);
  const providers = [testProvider("provider", `${upstream.origin}/v1`, ["PROVIDER_KEY"])];
  const server = await openServer({ providers, environment });
  const url = `${upstream.origin}/v1/messages`;
  return { upstream, server, url, call: (forward, init) => callRelay(server, url, forward, init) };
}

/** A relay whose upstream has sent its headers, and then writes only what the test tells it to. */
async function openStream(environment, headers = {}, init = {}) {
  let source = null;
  const { call } = await openRelay((response) => {
    source = response.writeHead(200, headers);
    source.flushHeaders();
  }, environment);
  const reader = (await call([], init)).body.getReader();
  return { source, reader, readText: async () => Buffer.from((await reader.read()).value).toString() };
}

async function readUntilFailure(reader) {
  const chunks = [];
  const readAll = async () => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
  };
  await expect(readAll()).rejects.toThrow("terminated");
  return Buffer.concat(chunks).toString();
}

async function refusal(response) {
  expect(response.headers.has(RELAY_ERROR_HEADER)).toBe(true);
  return `${response.status} ${await response.text()}`;
}

describe("the request", () => {
  test("has the listed headers alone, and the same bytes", async () => {
    const { upstream, call } = await openRelay();
    const body = randomBytes(300_000);
    const forward = [
      ["Content-Type", "application/json"],
      ["x-twice", "a"],
      ["X-Twice", "b"],
      ["Host", "other.test"],
      ["cookie", "a=1"],
      ["content-length", "1"],
      ["transfer-encoding", "chunked"],
      ["proxy-authorization", "x"],
    ];
    await call(forward, { method: "POST", body, headers: { cookie: "b=2", "x-browser": "1" } });
    const [received] = upstream.received;
    expect([received.method, received.url, received.body.equals(body)]).toEqual(["POST", "/v1/messages", true]);
    expect(received.headers).toEqual({
      host: `127.0.0.1:${upstream.port}`,
      connection: "close",
      "content-length": "300000",
      "content-type": "application/json",
      "x-twice": "a, b",
    });
  });

  test("keeps GET and the query, and takes no other method", async () => {
    const { upstream, server, call } = await openRelay();
    await callRelay(server, `${upstream.origin}/v1/models/a..b:generate?alt=sse&page=a%2Fb`);
    expect(await refusal(await call([], { method: "DELETE" }))).toMatch(/^405/);
    expect(upstream.received).toMatchObject([{ method: "GET", url: "/v1/models/a..b:generate?alt=sse&page=a%2Fb" }]);
  });

  test.each([
    "http://HOST/admin",
    "http://HOST/v1beta/models",
    "http://HOST/v1/../admin",
    "http://HOST/v1/%2e%2E/admin",
    "http://HOST/v1\\..\\admin",
    "http://HOST/v1/..%2Fadmin",
    "http://HOST/v1/a%5c..%5c..%5cadmin",
    "http://HOST/v1/%252e%252e/admin",
    "http://HOST/v1/..;/admin",
    "http://me:secret@HOST/v1/models",
    "https://HOST/v1/models",
    "http://OTHER/v1/models",
    "http://HOST@OTHER/v1/models",
    "blob:http://HOST/v1/models",
    "/v1/models",
  ])("to %s is refused", async (pattern) => {
    const { upstream, server } = await openRelay();
    const other = await openUpstream();
    const url = pattern.replace("HOST", `127.0.0.1:${upstream.port}`).replace("OTHER", `127.0.0.1:${other.port}`);
    expect(await refusal(await callRelay(server, url))).toMatch(/^40[03]/);
    expect([...upstream.received, ...other.received]).toEqual([]);
  });

  test.each([
    [{ a: "b" }, "list of name and value pairs"],
    [[["x-note", "a\r\nx-other: b"]], '"x-note" has a character'],
    [[["x note", "a"]], '"x note" has a character'],
  ])("with the headers %j is refused", async (forward, cause) => {
    const { call } = await openRelay();
    expect(await refusal(await call(forward))).toContain(cause);
  });
});

describe("the answer", () => {
  test("keeps the status and headers, but none that would act on our origin", async () => {
    const withheld = {
      "set-cookie": "a=1",
      "clear-site-data": '"storage"',
      "www-authenticate": "Basic",
      "access-control-allow-origin": "*",
      [RELAY_ERROR_HEADER]: "1",
    };
    const headers = { "retry-after": "7", "content-type": "text/html", "content-security-policy": "default-src *" };
    const { call } = await openRelay((out) => out.writeHead(429, "Slow", { ...headers, ...withheld }).end("<p>no"));
    const response = await call();
    expect([response.status, response.statusText, await response.text()]).toEqual([429, "Slow", "<p>no"]);
    expect(Object.keys(withheld).filter((name) => response.headers.has(name))).toEqual([]);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "retry-after": "7",
      "content-type": "text/html",
      "cache-control": "no-store",
      "content-disposition": "attachment",
      "content-security-policy": expect.stringMatching(/^sandbox; default-src 'none'/),
    });
  });

  test("is untouched when the server holds no secret for the target", async () => {
    const compressed = gzipSync("{}");
    const { server, url } = await openRelay((out) => out.setHeader("content-encoding", "gzip").end(compressed));
    const response = await rawRequest(server.origin, { path: RELAY_PATH, headers: relayHeaders(server, url) });
    expect(response.headers).toMatchObject({ "content-encoding": "gzip", "content-length": `${compressed.length}` });
    expect(await buffer(response)).toEqual(compressed);
  });

  test("is an error that names only the origin of a redirect", async () => {
    const other = await openUpstream();
    const { call } = await openRelay((out) => out.writeHead(307, { location: `${other.origin}/x?token=1` }).end());
    expect(await refusal(await call())).toBe(
      `502 The endpoint redirected (307) to ${other.origin}, and the relay follows no redirect.`,
    );
    expect(other.received).toEqual([]);
  });

  test("names the cause when nothing listens", async () => {
    const stopped = createServer();
    const origin = `http://127.0.0.1:${await listenOnLoopback(stopped, 0)}`;
    const server = await openServer({ providers: [testProvider("stopped", origin)] });
    await once(stopped.close(), "close");
    expect(await refusal(await callRelay(server, `${origin}/models`))).toMatch(/^502 .*ECONNREFUSED/);
  });

  test("an abort before the answer reaches the upstream", async () => {
    const abort = new AbortController();
    let closed = null;
    const { call } = await openRelay((response) => {
      closed = once(response, "close");
      abort.abort();
    });
    await expect(call([], { signal: abort.signal })).rejects.toThrow("aborted");
    await expect(closed).resolves.toEqual([]);
  });
});

describe.each([
  ["without a key", {}],
  ["with a key", WITH_KEY],
])("a stream %s", (_, environment) => {
  test("arrives event by event", async () => {
    const { source, reader, readText } = await openStream(environment);
    for (const event of ["data: é\n\n", "data: 2\r\n\r\n"]) {
      source.write(event);
      expect(await readText()).toBe(event);
    }
    source.end();
    expect((await reader.read()).done).toBe(true);
  });

  test("is aborted upstream", async () => {
    const abort = new AbortController();
    const { source } = await openStream(environment, {}, { signal: abort.signal });
    abort.abort();
    await once(source, "close");
    expect(source.writableEnded).toBe(false);
  });

  test.each([
    ["a short body", 1, {}],
    ["a body larger than every buffer", 500_000, {}],
    ["a body with a declared length", 1, { "content-length": 1000 }],
  ])("that drops gives all of %s and then fails", async (_, events, headers) => {
    const { source, reader } = await openStream(environment, headers);
    const sent = `${'data: {"a":1}\n\n'.repeat(events)}data: {"cut`;
    source.write(sent, () => source.socket.end());
    expect((await readUntilFailure(reader)) === sent).toBe(true);
  });

  test("keeps bytes that are not UTF-8", async () => {
    const bytes = Buffer.from("\xef\xbb\xbfdata: \xff\xc3\n\n", "latin1");
    const { call } = await openRelay((response) => response.end(bytes), environment);
    expect(Buffer.from(await (await call()).arrayBuffer())).toEqual(bytes);
  });
});

describe("a key from the environment", () => {
  test.each(["authorization", "x-api-key", "X-Goog-Api-Key"])("takes the placeholder's place in %s", async (name) => {
    const { upstream, call } = await openRelay(undefined, WITH_KEY);
    await call([[name, `Bearer ${KEY_PLACEHOLDER}`]], { method: "POST", body: KEY_PLACEHOLDER });
    expect(upstream.received[0].headers[name.toLowerCase()]).toBe(`Bearer ${KEY}`);
    expect(upstream.received[0].body.toString()).toBe(KEY_PLACEHOLDER);
  });

  test("goes in no other header, and is not sent unasked", async () => {
    const { upstream, call } = await openRelay(undefined, WITH_KEY);
    expect(await refusal(await call([["x-echo", KEY_PLACEHOLDER]]))).toContain("only in these headers");
    await call([["authorization", "Bearer typed"]]);
    expect(upstream.received).toMatchObject([{ headers: { authorization: "Bearer typed" } }]);
  });

  test("goes to no other provider and to no custom base URL", async () => {
    const { origin, received } = await openUpstream();
    const server = await openServer({
      providers: [testProvider("keyed", `${origin}/keyed`, ["PROVIDER_KEY"]), testProvider("bare", `${origin}/bare`)],
      environment: { ...WITH_KEY, TOOLFIDDLE_API_KEY: "own-key" },
      start: { baseUrl: readBaseUrl(origin), model: "small" },
    });
    expect(await refusal(await callRelay(server, `${origin}/bare/models`, BEARER))).toContain("found no key");
    await callRelay(server, `${origin}/keyed/models`, BEARER);
    await callRelay(server, `${origin}/keyed/../models`, BEARER);
    expect(received).toMatchObject([
      { url: "/keyed/models", headers: { authorization: `Bearer ${KEY}` } },
      { url: "/models", headers: { authorization: "Bearer own-key" } },
    ]);
  });

  test("is masked in an error's status text, headers and body", async () => {
    const { call } = await openRelay((response, { headers: { authorization } }) => {
      response.statusCode = 401;
      response.statusMessage = authorization;
      response.setHeader("x-echo", authorization).end(`{"error":"Bad ${authorization}"}`);
    }, WITH_KEY);
    const response = await call(BEARER);
    expect([response.statusText, response.headers.get("x-echo")]).toEqual(["Bearer ********", "Bearer ********"]);
    expect(await response.json()).toEqual({ error: `Bad Bearer ${MASK}` });
  });

  test("is masked when it is split between chunks", async () => {
    const { source, readText } = await openStream(WITH_KEY);
    source.write(`data: first\n\ndata: ${KEY.slice(0, 9)}`);
    expect(await readText()).toBe("data: first\n\n");
    source.end(`${KEY.slice(9)}\n\n`);
    expect(await readText()).toBe(`data: ${MASK}\n\n`);
  });

  test.each([
    ["gzip", gzipSync],
    ["deflate", deflateSync],
    ["deflate", deflateRawSync],
    ["br", brotliCompressSync],
    ["zstd", zstdCompressSync],
  ])("is masked in a %s body", async (encoding, compress) => {
    const { call } = await openRelay((out) => out.setHeader("content-encoding", encoding).end(compress(KEY)), WITH_KEY);
    expect(await (await call()).text()).toBe(MASK);
  });

  test("is masked in a deflated body whose first byte comes alone", async () => {
    const { source, readText } = await openStream(WITH_KEY, { "content-encoding": "deflate" });
    const packed = deflateSync(`data: ${KEY}\n\n`);
    source.write(packed.subarray(0, 1), () => setTimeout(() => source.end(packed.subarray(1)), 20));
    expect(await readText()).toBe(`data: ${MASK}\n\n`);
  });

  test("is masked in a compressed body that drops", async () => {
    const { source, reader } = await openStream(WITH_KEY, { "content-encoding": "gzip" });
    source.write(gzipSync(`data: ${KEY}\n\ndata: cut`).subarray(0, -8), () => source.socket.end());
    expect(await readUntilFailure(reader)).toBe(`data: ${MASK}\n\ndata: cut`);
  });

  test("does not slip through in an encoding that is unknown or wrong", async () => {
    const { call } = await openRelay((out) => out.setHeader("content-encoding", "compress").end(KEY), WITH_KEY);
    expect(await refusal(await call())).toContain("cannot check for keys");
    const { source, reader } = await openStream(WITH_KEY, { "content-encoding": "gzip" });
    source.end(KEY);
    expect(await readUntilFailure(reader)).toBe("");
  });
});

test("credentials in the base URL are put back on the way out and masked on the way in", async () => {
  const segment = "sk-planted0123456789abc";
  const { port, received } = await openUpstream((response, { url, headers }) =>
    response.writeHead(404).end(`${url} ${headers.authorization}`),
  );
  const typed = `http://me:planted%40pass@127.0.0.1:${port}/${segment}/v1?api-version=2&sig=planted%2Fsig`;
  const server = await openServer({ start: { baseUrl: readBaseUrl(typed), model: "small" } });
  expect(JSON.stringify(server.config)).not.toContain("planted");

  const { root } = readBaseUrl(server.config.start.baseUrl);
  const response = await callRelay(server, `${root}/models/m:generate?alt=sse&api-version=2`);
  expect(received).toMatchObject([
    {
      url: `/${segment}/v1/models/m:generate?api-version=2&sig=planted%2Fsig&alt=sse`,
      headers: { authorization: `Basic ${btoa("me:planted@pass")}` },
    },
  ]);
  expect(await response.text()).toBe(`/${MASK}/v1/models/m:generate?api-version=2&sig=${MASK}&alt=sse Basic ${MASK}`);
});
