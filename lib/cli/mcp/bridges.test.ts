import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { getRequestListener } from "@hono/node-server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { handler } from "@/e2e/support/mcp/stateless-server.mjs";
import { BRIDGE_PATH, CONNECTION_HEADER } from "@/lib/loop/mcp/bridge-protocol";
import { McpConnection } from "@/lib/loop/mcp/connection";
import { listenOnLoopback } from "../server/listen";
import { openServer, openUpstream, tokenHeader } from "../servers.testing";
import { specOfOption } from "./server-spec";

const PATIENT = { probeMs: 20_000, connectMs: 20_000, callMs: 20_000 };
const node = (script, habit = "") => `"${process.execPath}" e2e/support/mcp/${script}-server.mjs ${habit}`;
const watcher = (signal = new AbortController().signal, onMessage = () => {}) => ({ signal, onMessage });

async function bridge(spec, environment = {}) {
  const terminal = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => terminal.mockRestore());
  const server = await openServer({ mcpServers: [{ ...spec, name: "it" }], environment });
  const url = `${server.origin}${BRIDGE_PATH}?server=it`;
  const connection = (limits = {}) => {
    const headers = Object.entries({ ...tokenHeader(server), [CONNECTION_HEADER]: crypto.randomUUID() });
    return new McpConnection({ url, headers, secrets: [], isBridged: true }, { ...PATIENT, ...limits });
  };
  return { server, url, connection, terminal };
}

async function opened(connection) {
  const listing = await connection.open(watcher());
  const call = (tool, argumentsText = "{}", watching = watcher()) =>
    connection.call({ server: "it", tool }, argumentsText, watching);
  return { listing, call };
}

const connect = async (command, limits) => opened((await bridge(specOfOption(command))).connection(limits));
const direct = (url, headers = [], limits = {}) =>
  new McpConnection(
    { url, headers, secrets: headers.map(([, value]) => value), isBridged: false },
    { ...PATIENT, ...limits },
  );

async function statelessOverHttp() {
  const seen = [];
  const server = createServer(getRequestListener(handler.fetch, { overrideGlobalObjects: false }));
  server.on("request", ({ headers }) => seen.push(headers));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${await listenOnLoopback(server, 0)}/mcp`, seen };
}

describe("the stateless revision", () => {
  test.each([
    ["stdio", () => connect(node("stateless"))],
    ["HTTP", async () => opened(direct((await statelessOverHttp()).url))],
    ["HTTP through the command", async () => connect((await statelessOverHttp()).url)],
  ])("works over %s", async (_name, open) => {
    const { listing, call } = await open();
    expect(listing).toMatchObject({ revision: "2026-07-28", title: "orders 1.0.0" });
    expect(JSON.parse(listing.tools[0].definition)).toMatchObject({
      name: "orders.find",
      annotations: { readOnlyHint: true },
      outputSchema: { type: "object" },
    });
    const found = await call("orders.find", '{"number": 7, "region": "eu"}');
    expect(found).toMatchObject({
      content: { text: '{"status":"7 shipped"}', isError: false },
      how: "structuredContent",
    });
    expect(found.exchange.messages.map(({ from }) => from)).toEqual(["client", "server"]);
    expect((await call("orders.find", '{"number":"seven"}')).content.isError).toBe(true);
  });

  test("a stopped call is cancelled on a stdio server, which goes on working", async () => {
    const { connection, terminal } = await bridge(specOfOption(node("stateless")));
    const { call } = await opened(connection());
    const stopping = new AbortController();
    const onMessage = () => setTimeout(() => stopping.abort(), 1000);
    expect((await call("wait", "{}", watcher(stopping.signal, onMessage))).message).toMatch(/^It was stopped/);
    await expect.poll(() => terminal.mock.calls.flat(), { timeout: 10_000 }).toContain("[it] wait was cancelled");
    expect((await call("orders.find")).kind).toBe("result");
  });

  test("the command adds a server's headers, and keeps its own token to itself", async () => {
    const { url, seen } = await statelessOverHttp();
    await opened(
      (await bridge({ ...specOfOption(url), headers: { Authorization: "Bearer planted-1234" } })).connection(),
    );
    expect(seen[0].authorization).toBe("Bearer planted-1234");
    expect(Object.keys(seen[0]).join()).not.toContain("toolfiddle");
  });
});

describe("the older handshake", () => {
  test.each(["", "exits-on-probe", "ignores-probe"])("lists every page of a server that %s", async (habit) => {
    const { listing } = await connect(node("unruly", habit), { probeMs: 1000 });
    expect(listing.revision).toBe("2025-06-18");
    expect(listing.tools.map(({ name }) => name).join()).toBe(
      "mirror,environment,pids,hang,die,babble,break,refuse,big",
    );
    expect(listing.skipped).toEqual([expect.stringContaining('needs a "name"')]);
    expect(listing.tools.at(-1).definition).toContain("9007199254740993");
  });

  test("arguments and results keep every literal, and a result that breaks its schema still comes back", async () => {
    const { call } = await connect(node("unruly"));
    const { content, exchange } = await call("mirror", '{"id": 9007199254740993,\n "rate": 1.0, "a": 1, "a": "$&"}');
    expect(content.text).toContain('"arguments":{"id":9007199254740993,"rate":1.0,"a":1,"a":"$&"}');
    expect(exchange.messages[0].text).toBe(content.text);
    expect((await call("big")).content.text).toBe('{"id":9007199254740993,"rate":1.0}');
    expect(await call("refuse")).toMatchObject({
      content: { text: "Not here", isError: true },
      how: "JSON-RPC error -32601",
    });
    expect((await call("mirror", "[1]")).message).toContain("only as a JSON object");
  });

  test.each([
    ["the server first asks something under the call's id", "ping", "Heard"],
    ["it has Unicode's line separators", "separators", "a\u2028b\u2029c"],
    ["it has a null and an unknown block", "sloppy", 'Done\n{"type":"video"}'],
  ])("a result arrives when %s", async (_name, tool, text) => {
    const { call } = await connect(node("unruly"));
    expect(await call(tool)).toMatchObject({ content: { text } });
  });

  test("a result keeps a thousand of the notifications before it", async () => {
    const { call } = await connect(node("unruly"));
    const { content, exchange } = await call("chatter");
    expect([content.text, exchange.messages.length]).toEqual(["Done", 1002]);
  });
});

describe("a stdio server that misbehaves", () => {
  test.each([
    ["hang", /^It gave no answer within 1 s\.$/, false],
    ["babble", /no answer within 1 s\. It wrote:\nDebug: about to work/, false],
    ["break", /not valid JSON\. It wrote:\n\{"jsonrpc":"2.0","result":/, false],
    ["shapeless", /not valid MCP: at `result\.content`: .*expected array/, false],
    ["both", /only one of `result` and `error`/, false],
    ["crash", /exit code 3\. It wrote:\nWorking\nOut of cheese/, true],
    ["die", /exit code 3\. It wrote:\nOut of cheese/, true],
  ])("in a call: %s", async (tool, message, isLost) => {
    const { call } = await connect(node("unruly"), message.source.includes("1 s") ? { callMs: 1000 } : {});
    expect(await call(tool)).toEqual({ kind: "failed", message: expect.stringMatching(message), isLost });
    expect((await call("mirror")).kind).toBe(isLost ? "failed" : "result");
  });

  test.each([
    [specOfOption("no-such-program-here"), /exit code 127\. It wrote:\n.*not found/],
    [{ ...specOfOption("no-such-program-here"), args: [] }, /`no-such-program-here` could not be started \(ENOENT\)/],
  ])("in starting", async (spec, message) => {
    await expect((await bridge(spec)).connection().open(watcher())).rejects.toThrow(message);
  });

  test("in never answering", async () => {
    await expect(connect(node("unruly", "silent"), { probeMs: 300, connectMs: 300 })).rejects.toThrow(
      "no answer within 0.3 s",
    );
  });
});

describe("an HTTP server that misbehaves", () => {
  const answering = (status, type, body) => (response) =>
    response.writeHead(status, { "content-type": type }).end(body);
  test.each([
    [answering(200, "text/html", "<h1>Welcome</h1>"), /It wrote:\n<h1>Welcome/],
    [answering(200, "application/json", '{"ok":true}'), /It wrote:\n\{"ok":true\}/],
    [answering(200, "application/json", '{"jsonrpc":"2.0","id":99,"result":{}}'), /ended without an answer/],
    [answering(200, "text/event-stream", "data: nonsense\n\n"), /ended without an answer.*\nnonsense/],
    [answering(401, "text/plain", "planted-1234 is wrong"), /HTTP 401.*credential.*\n•••••••• is wrong/],
    [answering(404, "text/plain", "Nothing"), /HTTP 404.*`\/mcp`/],
    [(response) => response.destroy(), /could not be reached/],
  ])("is explained: %#", async (answer, message) => {
    const messages = [];
    const { origin } = await openUpstream(answer);
    const opening = direct(origin, [["authorization", "Bearer planted-1234"]]).open(
      watcher(undefined, (seen) => messages.push(seen)),
    );
    await expect(opening).rejects.toThrow(message);
    expect(JSON.stringify(messages)).not.toContain("planted");
  });

  test("by hiding its session id, as CORS does unless it is exposed", async () => {
    const result = { protocolVersion: "2025-06-18", capabilities: {}, serverInfo: { name: "shy", version: "1" } };
    const server = createServer(async (request, response) => {
      const { id, method } = await json(request);
      const answer =
        method === "initialize"
          ? answering(200, "application/json", JSON.stringify({ jsonrpc: "2.0", id, result }))
          : answering(400, "text/plain", "No valid session ID provided");
      answer(response);
    });
    onTestFinished(() => server.close().closeAllConnections());
    const url = `http://127.0.0.1:${await listenOnLoopback(server, 0)}/mcp`;
    await expect(direct(url).open(watcher())).rejects.toThrow("Access-Control-Expose-Headers: Mcp-Session-Id");
  });

  test("by hanging", async () => {
    const { origin } = await openUpstream(() => {});
    await expect(direct(origin, [], { probeMs: 200, connectMs: 200 }).open(watcher())).rejects.toThrow(
      "no answer within",
    );
  });
});

describe("the process", () => {
  test("gets no key from the environment, and its own secrets are masked in what it writes", async () => {
    const spec = specOfOption(`SHOP_TOKEN=planted-1234 SHOP=north ${node("unruly")}`);
    const { connection } = await bridge(spec, { OPENAI_API_KEY: "planted-key", HOME: "/home/somebody" });
    const { content } = await (await opened(connection())).call("environment");
    expect(JSON.parse(content.text)).toMatchObject({ SHOP: "north", SHOP_TOKEN: "••••••••", HOME: "/home/somebody" });
    expect(content.text).not.toContain("planted");
  });

  test("is started afresh for a second tab, and the first is told", async () => {
    const { connection } = await bridge(specOfOption(node("unruly")));
    const first = await opened(connection());
    const before = (await first.call("pids")).content.text;
    const second = await opened(connection());
    expect((await second.call("pids")).content.text).not.toBe(before);
    expect(await first.call("pids")).toMatchObject({
      message: expect.stringContaining("reloaded or another tab"),
      isLost: true,
    });
  });

  test("is out of reach without the token, from another origin, and by any other name", async () => {
    const { server, url } = await bridge(specOfOption(node("unruly")));
    const body = '{"jsonrpc":"2.0","id":1,"method":"initialize"}';
    const statusOf = async (address, headers) => (await fetch(address, { method: "POST", headers, body })).status;
    expect(await statusOf(url, {})).toBe(403);
    expect(await statusOf(url, { ...tokenHeader(server), origin: "https://example.com" })).toBe(403);
    expect(await statusOf(url.replace("=it", "=constructor"), tokenHeader(server))).toBe(404);
    expect(await statusOf(url, tokenHeader(server))).toBe(200);
  });
});
