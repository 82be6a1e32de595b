import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { deflateRawSync, deflateSync, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { sourceOf } from "@/lib/import/branch-source";
import { readImport } from "@/lib/import/read-import";
import { conversationEnds } from "@/lib/import/recording/conversations";
import { review } from "@/lib/import/review";
import { requestText } from "@/lib/session/request-text";
import { branchTo } from "@/lib/session/tree";
import { Catalogue } from "../replay/catalogue";
import { Replayer } from "../replay/replayer";
import { serveApp } from "../server/app-traffic";
import { listenOnLoopback } from "../server/listen";
import { openServer, openUpstream, rawRequest } from "../test-servers";
import { Recorder } from "./recorder";

const frame = (delta, finish_reason = null) =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
const call = (id) => ({ id, type: "function", function: { name: "find", arguments: '{"n": 1}' } });
const whole = (message) =>
  JSON.stringify({ choices: [{ message: { role: "assistant", ...message }, finish_reason: "stop" }] });
const user = (content) => ({ role: "user", content });
const post = (base, body, init = {}, path = "/chat/completions") =>
  fetch(base + path, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body), ...init });

async function recording(answer, append = () => {}) {
  const upstream = await openUpstream((response, incoming) =>
    answer(
      response,
      upstream.received.find(({ headers }) => headers === incoming.headers),
    ),
  );
  let file = "";
  const printed = [];
  const write = (line) => {
    append(line);
    file += line;
  };
  const recorder = new Recorder(`${upstream.origin}/v1`, { append: write }, (line) => printed.push(line));
  const server = await openServer({
    recorder,
    environment: { TOOLFIDDLE_API_KEY: "planted-own", OPENAI_API_KEY: "planted-own" },
  });
  return {
    upstream,
    server,
    base: server.config.recordsAt,
    printed,
    file: () => file,
    session: () => readImport(file).session,
  };
}

async function replaying(session) {
  const server = createServer();
  const port = await listenOnLoopback(server, 0);
  const replayer = new Replayer(new Catalogue(session), () => {});
  server.on("request", (incoming, outgoing) => serveApp(replayer, port, incoming, outgoing));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${port}`;
}

const inTurn =
  (...bodies) =>
  (response) =>
    response.end(bodies.shift());
const kindsTo = (turns, end) =>
  branchTo(turns, end.id)
    .map(({ kind }) => kind)
    .join();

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

describe("joining", () => {
  const asked = [user("Find one")];
  const answered = (id) => [
    ...asked,
    {
      role: "assistant",
      content: null,
      refusal: null,
      tool_calls: [{ ...call(id), function: { name: "find", arguments: '{"n":1}' } }],
    },
    { role: "tool", tool_call_id: id, content: "Found" },
  ];

  test("runs that start alike, and even get the same answers, stay apart", async () => {
    const calling = (id) => whole({ tool_calls: [call(id)] });
    const { base, session } = await recording(
      inTurn(calling("a"), calling("b"), calling("a"), ...Array(3).fill(whole({ content: "Done" }))),
    );
    for (const messages of [asked, asked, asked, answered("b"), answered("a"), answered("a")])
      await (await post(base, { messages })).text();
    const { turns } = session();
    expect(conversationEnds(turns).map((end) => kindsTo(turns, end))).toEqual(Array(3).fill("user,model,result,model"));
    expect(turns.filter(({ kind }) => kind === "result").map((result) => result.call.turn)).toEqual([2, 3, 1]);
  });

  test("a response that the provider stores is continued by its id", async () => {
    const output = [{ type: "function_call", call_id: "c", name: "find", arguments: "{}" }];
    const { base, session } = await recording(inTurn(JSON.stringify({ id: "r1", output }), '{"id":"r2","output":[]}'));
    await (await post(base, { input: "Find one" }, {}, "/responses")).text();
    await (
      await post(
        base,
        { previous_response_id: "r1", input: [{ type: "function_call_output", call_id: "c", output: "Found" }] },
        {},
        "/responses",
      )
    ).text();
    expect(session().turns.map(({ kind, parent }) => `${kind} ${parent}`)).toEqual([
      "user null",
      "model 0",
      "result 1",
      "model 2",
    ]);
  });

  test("the app's own request is what gets checked", async () => {
    const { base, session } = await recording(inTurn(whole({ tool_calls: [call("a")] }), whole({ content: "Done" })));
    await (await post(base, { messages: asked })).text();
    await (
      await post(base, { messages: answered("a").with(2, { role: "tool", tool_call_id: "b", content: "Found" }) })
    ).text();
    expect(review(sourceOf(session())).findings).toContainEqual(expect.objectContaining({ severity: "error" }));
  });

  test("the file grows with what is new, and opens when it is cut or saved with CRLF", async () => {
    const { base, file } = await recording((response) => response.end(whole({ content: "Ok" })));
    const messages = [];
    for (let turn = 0; turn < 40; turn++) {
      messages.push(user(`${turn} ${"x".repeat(10_000)}`));
      await (await post(base, { messages })).text();
      messages.push({ role: "assistant", content: "Ok" });
    }
    expect(file().length).toBeLessThan(40 * 10_000 * 4);
    expect(readImport(`\uFEFF${file().replaceAll("\n", "\r\n")}`)).toEqual(readImport(file()));
    const cut = readImport(file().slice(0, -50));
    expect([cut.session.turns.length, cut.warning]).toEqual([78, expect.stringContaining("breaks off")]);
  });
});

describe("replay", () => {
  test("serves one request's answers in their order, byte for byte, however the request is spelled", async () => {
    const stream = `: hello\r\n\r\n${frame({ content: "é" })}data: [DONE]\n\n`;
    let count = 0;
    const { base, session } = await recording((response) =>
      count++ === 0
        ? response.writeHead(429, { "retry-after": "1" }).end("Slow")
        : response.writeHead(200, { "content-type": "text/event-stream" }).end(stream),
    );
    for (const _ of [1, 2]) await (await post(base, { model: "m", messages: [user("Hi")] })).text();
    const again = await replaying(session());
    const answers = [];
    for (const _ of [1, 2, 3]) {
      const response = await post(again, '{"messages": [{"content": "H\\u0069", "role": "user"}], "model": "m"}');
      answers.push([response.status, response.headers.get("retry-after"), await response.text()]);
    }
    expect(answers).toEqual([
      [429, "1", "Slow"],
      [200, null, stream],
      [429, "1", "Slow"],
    ]);
  });

  test("names the first difference from the nearest request, and takes anything for a masked secret", async () => {
    const { base, session } = await recording((response) => response.end("{}"));
    const headers = { authorization: "Bearer planted-12345" };
    for (const messages of [[user("One")], [user("Two"), user("It is 10:00 planted-12345.")]])
      await (await post(base, { model: "m", messages }, { headers })).text();
    const again = await replaying(session());
    const messageFor = async (body, path) => (await (await post(again, body, {}, path)).json()).error?.message;
    expect(await messageFor({ model: "m", messages: [user("Two"), user("It is 10:05 other.")] })).toBe(
      'No recorded request matches. The nearest is that of exchange 2. At messages[1].content, this request has "It is 10:05 other." and the recorded one has "It is 10:00 ••••••••.".',
    );
    expect(await messageFor({ model: "m", messages: [user("Two"), user("It is 10:00 other.")] })).toBeUndefined();
    expect(await messageFor({ model: "m", messages: [user("One")], stream: true })).toContain(
      "At stream, this request has true and the recorded one has nothing",
    );
    expect(await messageFor({}, "/messages")).toContain("No recorded request is in this format");
  });

  test("breaks off where the recorded stream did", async () => {
    const { base, session } = await recording((response) =>
      response.write(frame({ content: "Half" }), () => response.destroy()),
    );
    await (await post(base, { messages: [] })).text().catch(() => {});
    const reader = (await post(await replaying(session()), { messages: [] })).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe(frame({ content: "Half" }));
    await expect(reader.read()).rejects.toThrow();
  });
});
