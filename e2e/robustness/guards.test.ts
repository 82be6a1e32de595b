import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openUpstream, rawRequest, relayHeaders, temporaryFolder, tokenHeader } from "@/lib/cli/servers.testing";
import { RECORDING_PATH } from "@/lib/import/recording/protocol";
import { BRIDGE_PATH } from "@/lib/loop/mcp/bridge-protocol";
import { CONFIG_PATH, RELAY_PATH, TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { bundleBin } from "@/scripts/bundle-bin";
import { RECORDING } from "./samples";

const installed = mkdtempSync(join(tmpdir(), "toolfiddle-"));
const bin = join(installed, "dist/toolfiddle.mjs");

beforeAll(() => {
  mkdirSync(join(installed, "out"));
  writeFileSync(join(installed, "out/index.html"), "<h1>Page</h1>");
  writeFileSync(join(installed, "out/404.html"), "<h1>No such page</h1>");
  writeFileSync(join(installed, "private.txt"), "Not for the page");
  return bundleBin(bin);
});
afterAll(() => rmSync(installed, { recursive: true }));

/** Starts the real command. All that it is told to contact is a server that the test has opened. */
async function start(argsFor) {
  const upstream = await openUpstream();
  const cwd = temporaryFolder({ "old.jsonl": RECORDING });
  const child = spawn(process.execPath, [bin, ...argsFor(`${upstream.origin}/v1`), "--port", "0"], { cwd, env: {} });
  onTestFinished(() => void child.kill());
  const printed = String(await once(child.stdout, "data"));
  const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(printed);
  const ask = async (path, headers = {}, method = "GET") => {
    const response = await rawRequest(origin, { path, headers, method });
    return `${response.statusCode} ${await text(response)}`;
  };
  return { upstream, origin, ask, launchUrl: /http\S+#token=\w+/.exec(printed)?.[0] };
}

const serve = (url) => ["--no-open", "--base-url", url, "--model", "m", "--mcp", url];
const record = (url) => ["record", "--no-open", "--upstream", url];
const replay = () => ["replay", "old.jsonl"];

const REFUSED = /^40[034] /;
const wrongHosts = ({ port }) => [
  `rebound.test:${port}`,
  `127.0.0.1.rebound.test:${port}`,
  `localhost:${port}@rebound.test`,
  "localhost",
];
const wrongOrigins = ({ port }) => ["null", "", `https://127.0.0.1:${port}`, `http://localhost:${port}.rebound.test`];

describe.each([
  ["toolfiddle", serve],
  ["toolfiddle record", record],
])("%s", (_, args) => {
  test("gives its API only to its own Host, Origin and token", async () => {
    const server = await start(args);
    const own = relayHeaders(server, `${server.upstream.origin}/v1/models`);
    const token = own[TOKEN_HEADER];
    const url = new URL(server.origin);
    const wrongs = [
      ...wrongHosts(url).map((host) => ({ host })),
      ...wrongOrigins(url).map((origin) => ({ origin })),
      ...["", token.slice(1), `${token}0`, token.toUpperCase()].map((wrong) => ({ [TOKEN_HEADER]: wrong })),
    ];
    for (const path of [CONFIG_PATH, RELAY_PATH, BRIDGE_PATH, RECORDING_PATH]) {
      for (const wrong of wrongs) {
        for (const method of ["GET", "POST", "OPTIONS"]) {
          expect(await server.ask(path, { ...own, ...wrong }, method), JSON.stringify(wrong)).toMatch(REFUSED);
        }
      }
    }
    expect(server.upstream.received).toEqual([]);
    expect(await server.ask(RELAY_PATH, own)).toBe("200 {}");
  });

  test("has no spelling of a path that gets around the token, or out of the page's folder", async () => {
    const server = await start(args);
    const apiPaths = [
      "/%61pi/config",
      "//api/config",
      "/API/config",
      "/_next/../api/config",
      "/learn/%2e%2e/api/config",
      `${server.origin}/api/config`,
    ];
    const filePaths = [
      "/../private.txt",
      "/_next/../../private.txt",
      "/_next/..%2f..%2fprivate.txt",
      "/learn/%252e%252e/%252e%252e/private.txt",
    ];
    for (const path of [...apiPaths, ...filePaths]) expect(await server.ask(path), path).toMatch(REFUSED);
    for (const path of filePaths) expect(await server.ask(path, tokenHeader(server)), path).toMatch(REFUSED);
    expect(await server.ask("/")).toBe("200 <h1>Page</h1>");
  });
});

test.each([
  ["record", record, /^200 /],
  ["replay", replay, /^400 /],
])("toolfiddle %s answers a program, and no web page or other Host", async (_, args, answered) => {
  const { ask, origin, upstream } = await start(args);
  const url = new URL(origin);
  const wrongs = [
    ...wrongHosts(url).map((host) => ({ host })),
    ...[origin, ...wrongOrigins(url)].map((page) => ({ origin: page })),
    { "sec-fetch-site": "same-origin" },
  ];
  for (const wrong of wrongs)
    expect(await ask("/v1/chat/completions", wrong, "POST"), JSON.stringify(wrong)).toMatch(/^403 /);
  expect(upstream.received).toEqual([]);
  expect(await ask("/v1/chat/completions", {}, "POST")).toMatch(answered);
});

test("toolfiddle record passes on nothing outside its base URL", async () => {
  const { ask, upstream } = await start(record);
  const other = await openUpstream();
  const paths = [
    ...["/admin", "/v1x", "/v1/../admin", "/v1/%2e%2e/admin", "/v1\\..\\admin"],
    ...["/v1/..%2Fadmin", "/v1/a%5c..%5c..%5cadmin", "/v1/%252e%252e/admin", "/v1/..;/admin"],
    ...[`//127.0.0.1:${other.port}/v1/models`, `${other.origin}/v1/models`],
  ];
  for (const path of paths) expect(await ask(path), path).toMatch(REFUSED);
  expect([...upstream.received, ...other.received]).toEqual([]);
});
