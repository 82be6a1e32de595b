import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { readBaseUrl } from "@/lib/models/base-url";
import { CONFIG_PATH, RELAY_ERROR_HEADER, RELAY_PATH, TOKEN_HEADER } from "@/lib/models/relay-protocol";
import {
  openServer,
  openUpstream,
  rawRequest,
  relayHeaders,
  temporaryFolder,
  testProvider,
  tokenHeader,
} from "../servers.testing";

function openSite() {
  const folder = temporaryFolder({
    "private.txt": "private",
    "out/index.html": "<h1>Page</h1>",
    "out/404.html": "<h1>No such page</h1>",
    "out/_next/static/a1.js": "1",
    "out/_next/static/a1.css": "a{}",
    "out/_next/static/a1.woff2": "font",
    "out/_next/static/a1.wasm": "wasm",
  });
  return openServer({ siteFolder: join(folder, "out") });
}

describe("the site", () => {
  test("the page is never stale, framed, sniffed or named as a referrer", async () => {
    const response = await fetch((await openSite()).origin);
    expect(await response.text()).toBe("<h1>Page</h1>");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "text/html; charset=utf-8",
      "cache-control": "no-cache",
      "content-security-policy": "frame-ancestors 'none'",
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "x-frame-options": "DENY",
    });
  });

  test.each([
    ["js", "text/javascript"],
    ["css", "text/css"],
    ["woff2", "font/woff2"],
    ["wasm", "application/wasm"],
  ])("a hashed .%s file is %s and cached for good", async (extension, type) => {
    const { headers } = await fetch(`${(await openSite()).origin}/_next/static/a1.${extension}`);
    expect(headers.get("content-type")).toContain(type);
    expect(headers.get("cache-control")).toContain("immutable");
  });

  test.each([
    "/../private.txt",
    "/%2e%2e/private.txt",
    "/..%2fprivate.txt",
    "/..%5cprivate.txt",
    "/_next/../../private.txt",
    "/index.html%00",
    "/%",
  ])("%s gives no file", async (path) => {
    const response = await rawRequest((await openSite()).origin, { path });
    expect([400, 404]).toContain(response.statusCode);
  });

  test("a wrong address gets the site's own page", async () => {
    const response = await fetch(`${(await openSite()).origin}/learn/nothing/`);
    expect([response.status, await response.text()]).toEqual([404, "<h1>No such page</h1>"]);
  });

  test("a missing asset is not cached", async () => {
    const { status, headers } = await fetch(`${(await openSite()).origin}/_next/static/missing.js`);
    expect([status, headers.get("cache-control")]).toEqual([404, "no-cache"]);
  });

  test.each([
    ["localhost:PORT", 200],
    ["[::1]:PORT", 200],
    ["rebound.test:PORT", 403],
    ["localhost.rebound.test:PORT", 403],
    ["localhost", 403],
  ])("the Host %s gets %i", async (host, status) => {
    const { origin } = await openSite();
    const response = await rawRequest(origin, { headers: { host: host.replace("PORT", new URL(origin).port) } });
    expect(response.statusCode).toBe(status);
  });
});

describe.each([CONFIG_PATH, RELAY_PATH])("%s", (path) => {
  async function ask(changeHeaders, options = {}) {
    const upstream = await openUpstream();
    const server = await openServer({ providers: [testProvider("own", upstream.origin)], ...options });
    const headers = relayHeaders(server, `${upstream.origin}/models`);
    changeHeaders(headers, server);
    const response = await rawRequest(server.origin, { path, headers });
    return { response, sentence: await text(response), reached: upstream.received.length };
  }

  test.each([
    ["no token", (headers) => delete headers[TOKEN_HEADER], "launch token"],
    ["a wrong token", (headers) => Object.assign(headers, { [TOKEN_HEADER]: "0".repeat(48) }), "launch token"],
    ["a foreign Origin", (headers) => Object.assign(headers, { origin: "https://other.test" }), "Only the page"],
    ["another local Origin", (headers) => Object.assign(headers, { origin: "http://localhost" }), "Only the page"],
    ["an opaque Origin", (headers) => Object.assign(headers, { origin: "null" }), "Only the page"],
    ["a foreign Host", (headers) => Object.assign(headers, { host: "rebound.test" }), "answers only at"],
  ])("refuses %s", async (_, changeHeaders, cause) => {
    const { response, sentence, reached } = await ask(changeHeaders);
    expect(response.statusCode).toBe(403);
    expect(response.headers).toHaveProperty(RELAY_ERROR_HEADER);
    expect(sentence).toContain(cause);
    expect(reached).toBe(0);
  });

  test("accepts its own Origin", async () => {
    const { response } = await ask((headers, { origin }) => Object.assign(headers, { origin }));
    expect(response.statusCode).toBe(200);
  });

  test("accepts the development server's Origin", async () => {
    const { origin, port } = await openUpstream();
    const { response } = await ask((headers) => Object.assign(headers, { origin }), { pagePort: port });
    expect(response.statusCode).toBe(200);
  });
});

test("each launch has its own token", async () => {
  expect(tokenHeader(await openServer({}))).not.toEqual(tokenHeader(await openServer({})));
});

describe("the config", () => {
  const providers = [testProvider("one", "https://one.test/v1", ["ONE_KEY", "ONE_OTHER_KEY"])];
  const environment = { ONE_KEY: " ", ONE_OTHER_KEY: "planted-one", TOOLFIDDLE_API_KEY: "planted-own" };

  async function configFor(url, wire) {
    const start = url && { baseUrl: readBaseUrl(url), model: "small", wire };
    const server = await openServer({ providers, environment, start });
    return (await fetch(server.origin + CONFIG_PATH, { headers: tokenHeader(server) })).json();
  }

  test("names the first variable that holds a key", async () => {
    expect(await configFor()).toEqual({ targets: [{ baseUrl: "https://one.test/v1", keyVariable: "ONE_OTHER_KEY" }] });
  });

  test("shows a custom base URL masked", async () => {
    const baseUrl = "https://••••••••@own.test/v1?key=••••••••";
    expect(await configFor("https://me:planted@own.test/v1?key=planted")).toEqual({
      targets: [
        { baseUrl, keyVariable: "TOOLFIDDLE_API_KEY" },
        { baseUrl: "https://one.test/v1", keyVariable: "ONE_OTHER_KEY" },
      ],
      start: { kind: "endpoint", wire: "openai-chat", provider: "custom", baseUrl, model: "small", headerNames: [] },
    });
  });

  test("a preset's base URL brings its id, format and key", async () => {
    expect(await configFor("https://one.test/v1/")).toMatchObject({
      targets: [{ baseUrl: "https://one.test/v1", keyVariable: "ONE_OTHER_KEY" }],
      start: { provider: "one", wire: "anthropic" },
    });
    expect((await configFor("https://one.test/v1", "gemini")).start.wire).toBe("gemini");
  });
});
