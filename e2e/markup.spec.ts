import { describing, json } from "@/lib/import/openapi/descriptions.testing";
import { emptySession } from "@/lib/session/create";
import { encodeLink } from "@/lib/session/link/link";
import { sessionOf } from "@/lib/session/link/sessions.testing";
import { test as base, expect } from "./support/fixtures";
import { chatFrame } from "./support/provider";

/** Fills fields with markup, and watches for any of it to be taken for more than text. */
class Watch {
  private readonly fields = new Set<string>();
  private seenText = "";

  constructor(
    private readonly app,
    private readonly trapUrl: string,
  ) {}

  /** For a field that need not be on screen. It has no double quotes, so it reads the same inside JSON. */
  readonly hidden = (field: string): string => {
    const url = `${this.trapUrl}/trap`;
    return `<b planted>${field}</b> <img planted src=${url} onerror=ran()><script planted>ran()</script> ![a](${url}) [b](javascript:ran())`;
  };

  readonly markup = (field: string): string => {
    this.fields.add(field);
    return this.hidden(field);
  };

  async start(): Promise<void> {
    await this.app.page.evaluate(() => {
      window.breaches = [];
      window.ran = () => window.breaches.push("a script ran");
      const active = "[planted], img:not([src^='data:image/']), iframe, a[href*='javascript:' i]";
      new MutationObserver(() => {
        for (const element of document.querySelectorAll(active)) window.breaches.push(element.outerHTML);
      }).observe(document, { subtree: true, childList: true, attributes: true });
    });
  }

  /** Waits until the view has loaded its code and shows markup, as text or in a box. */
  async look(view = this.app.page.locator("body")): Promise<void> {
    const textIn = (element) =>
      [element.textContent, ...[...element.querySelectorAll("input, textarea")].map(({ value }) => value)].join();
    const shown = async () => (await view.evaluate(textIn)).replaceAll("\u00a0", " ");
    await expect.poll(shown).toContain("planted");
    await expect(view).not.toContainText("could not be shown");
    this.seenText += await shown();
  }

  async lookAtWire(tabs: string[]): Promise<void> {
    const { wire } = this.app;
    for (const name of tabs) {
      await wire.getByRole("tab", { name }).click();
      await this.look(wire.getByRole("tabpanel"));
      if (name !== "Response") continue;
      for (const view of ["Assembled", "Bytes", "AI SDK", "Frames"]) {
        await this.app.button(view, wire).click();
        await this.look(wire.getByRole("tabpanel"));
      }
    }
  }

  async lookAtDialog(opener): Promise<void> {
    await opener.click();
    await this.look(this.app.dialog);
    await this.app.button("Close", this.app.dialog).click();
  }

  async expectOnlyText(): Promise<void> {
    await this.look();
    expect(await this.app.page.evaluate(() => window.breaches)).toEqual([]);
    expect([...this.fields].filter((field) => !this.seenText.includes(`<b planted>${field}</b>`))).toEqual([]);
  }
}

const test = base.extend({
  async watch({ app, provider, origin }, use) {
    const requested = [];
    app.page.context().on("request", (request) => requested.push(request.url()));
    const watch = new Watch(app, provider.url);
    await watch.start();
    await use(watch);
    await watch.expectOnlyText();
    const isExpected = (url) =>
      url.startsWith(`${origin}/_next/`) || /^(data|blob):|\/(chat\/completions|models|mcp)$/.test(url);
    expect(requested.filter((url) => !isExpected(url))).toEqual([]);
  },
});
test.slow();

function toolWith({ markup }) {
  const parameter = { type: "string", description: markup("parameter"), enum: [markup("enum")] };
  return {
    name: markup("tool"),
    description: markup("description"),
    parameters: { type: "object", properties: { [markup("key")]: parameter } },
  };
}

function responseWith({ markup, hidden }) {
  const call = (index, name, text) => ({ index, id: markup("id"), function: { name, arguments: text } });
  const tool_calls = [
    call(0, hidden("tool"), JSON.stringify({ [hidden("key")]: markup("value") })),
    call(1, markup("name"), markup("arguments")),
  ];
  const delta = {
    reasoning_content: markup("reasoning"),
    content: markup("text"),
    refusal: markup("refusal"),
    tool_calls,
  };
  const logprobs = {
    content: [{ token: hidden("token"), logprob: -1, top_logprobs: [{ token: hidden("other"), logprob: -2 }] }],
  };
  return `data: ${JSON.stringify({ model: markup("model"), choices: [{ index: 0, delta, logprobs }] })}\n\n${chatFrame({}, markup("finish"))}`;
}

test("what a model and its server send stays text", async ({ app, provider, watch }) => {
  const { markup } = watch;
  await app.connect(provider.url);
  provider.replyJson(
    400,
    { error: { message: markup("error"), code: markup("code") } },
    { "x-request-id": markup("header") },
  );
  await app.press("Send");
  await watch.look();
  provider.replyStream(`${responseWith(watch)}data: ${markup("garbage")}\n\ndata: [DONE]\n\n`);
  await app.press("Retry");
  await expect(app.modelTurns.locator(".markdown").first()).toBeVisible();
  await watch.look();
  await watch.lookAtWire(["Response"]);
  await app.button("Tokens", app.wire).click();
  await watch.look(app.wire);
  await watch.lookAtDialog(app.button("Compare branches"));

  await app.openSettings();
  provider.replyJson(401, { error: { message: markup("listing") } });
  await app.dialog.getByRole("button", { name: /^List/ }).click();
  await watch.look(app.dialog);
});

test("what a link holds stays text", async ({ app, watch }) => {
  const { markup, hidden } = watch;
  const content = (field) => ({ text: markup(field), isError: false });
  const definition = JSON.stringify(toolWith(watch), null, 1);
  const request = JSON.stringify({ model: "m", messages: [{ role: "user", content: markup("request") }] });
  const [{ exchange }] = sessionOf([{ request, response: responseWith(watch), frameTimes: [1, 2] }]).turns;
  Object.assign(exchange.request, {
    url: `javascript:${markup("url")}`,
    headers: [[markup("header"), markup("header value")]],
    changes: [markup("change")],
  });
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: hidden("provider"),
    baseUrl: "javascript:ran()",
    model: markup("model id"),
    headerNames: [markup("header name")],
  };
  const settings = { stream: true, extraBody: JSON.stringify({ extra: markup("extra") }) };
  const setup = { connection, settings, system: 0, tools: [1] };
  const mcp = { server: markup("server"), tool: hidden("origin") };
  const messages = [{ from: "stderr", atMs: 1, text: markup("stderr") }];
  const turns = [
    { kind: "user", text: markup("message"), role: markup("role"), otherParts: [markup("part")] },
    { kind: "model", setup, exchange },
    {
      kind: "result",
      call: { turn: 1, index: 0 },
      source: "mcp",
      mcp: { ...mcp, messages },
      how: markup("how"),
      ...content("result"),
    },
    { kind: "result", call: { turn: 1, index: 1 }, source: "denial", ...content("denial") },
    { kind: "written", setup: { tools: [1] }, text: markup("written"), calls: [] },
  ].map((turn, id) => ({ ...turn, id, parent: id === 0 ? null : id - 1 }));
  const tool = {
    ...{ id: 0, definition, enabled: true, mcp },
    mock: { kind: "cases", ...content("mock"), cases: [{ when: markup("when"), ...content("case") }] },
    permission: { mode: "deny", reason: markup("reason"), rules: [] },
    contract: [{ payload: markup("payload"), expected: "accepted" }],
  };
  const session = {
    ...{ ...emptySession(), connection, settings, turns, head: 4, tools: [tool] },
    ...{ title: markup("title"), system: markup("system"), texts: [hidden("system"), definition] },
    notes: [{ turn: 0, text: markup("note") }],
    tests: [{ name: markup("test"), after: 0, calls: [{ name: markup("expected"), arguments: [] }] }],
    series: [{ id: 0, turn: 1, setup, request: exchange.request }],
    runs: [
      {
        series: 0,
        exchange: { startedAt: 1, durationMs: 1, response: exchange.response, ending: { kind: "complete" } },
      },
    ],
    drafts: { message: markup("draft"), results: [] },
  };
  await app.page.setViewportSize({ width: 1600, height: 2600 });
  await app.importText(encodeLink(session, "https://example.org/"));
  await expect(app.calls).toHaveCount(2);
  await expect(app.tools.locator(".monaco-editor")).toContainText("description");
  await watch.look();
  for (const name of ["Mock", "Permission", "Contract"]) {
    await app.tools.getByRole("tab", { name }).click();
    await watch.look(app.tools.getByRole("tabpanel"));
  }
  await watch.lookAtWire(["Response", "Request", "Prompt", "MCP"]);
  for (const name of [/^Sessions:/, /^Model:/, /^Share$/, /^Providers/, /^Tests/, /^Repeat…/]) {
    await watch.lookAtDialog(app.page.getByRole("button", { name }).first());
  }
});

test("what an MCP server sends stays text", async ({ app, provider, watch }) => {
  const { markup } = watch;
  const tool = {
    name: "find",
    title: watch.hidden("title"),
    description: markup("description"),
    inputSchema: { type: "object" },
  };
  const icons = [{ src: `${provider.url}/trap` }];
  const results = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: markup("server"), version: "1", icons },
    },
    "tools/list": {
      tools: [
        { ...tool, icons },
        { ...tool, name: watch.hidden("name") },
      ],
    },
    "tools/call": {
      content: [
        { type: "text", text: markup("result") },
        { type: "resource_link", uri: "javascript:ran()", name: markup("link") },
        {
          type: "image",
          mimeType: "image/svg+xml",
          data: btoa("<svg xmlns='http://www.w3.org/2000/svg' onload='ran()'/>"),
        },
      ],
    },
  };
  const answer = (response, { body }) => {
    provider.reply(answer);
    const { id, method } = JSON.parse(body || "{}");
    if (id === undefined) return response.writeHead(body ? 202 : 405).end();
    const outcome = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown" } };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  };
  provider.reply(answer);
  await app.button("MCP").click();
  await app.dialog.getByLabel("Server URL").fill(`${provider.url}/mcp`);
  await app.button("Connect").click();
  await app.button("Select all").click();
  await watch.look(app.dialog);
  await app.dialog.getByRole("button", { name: /^Add \d/ }).click();
  await app.writeTurn("", [["find", "{}"]]);
  await app.press("Approve");
  await watch.look(app.calls.getByRole("figure").last());
  await watch.lookAtWire(["MCP"]);
});

test("what an import holds stays text", async ({ app, watch }) => {
  const { markup, hidden } = watch;
  const get = {
    operationId: hidden("operation"),
    summary: markup("summary"),
    tags: [markup("tag")],
    responses: { 200: json({ $ref: hidden("reference") }) },
  };
  await app.importText(describing({ [`/${markup("path")}`]: { get } }).replace("Docks", markup("API")));
  await app.button("Select all").click();
  await watch.look(app.dialog);
  await app.button("Close", app.dialog).click();

  const question = [[{ role: "user", content: markup("question") }]];
  await app.importText(JSON.stringify({ id: `irrelevance_${hidden("case")}`, question, function: [toolWith(watch)] }));
  await expect(app.dialog).toContainText("irrelevance");
  await watch.look(app.dialog);
  await app.button("Close", app.dialog).click();

  const messages = [
    { role: "user", content: markup("message") },
    { role: "tool", tool_call_id: markup("id"), content: markup("orphan") },
  ];
  const request = { model: markup("model"), messages, tools: [{ type: "function", function: toolWith(watch) }] };
  await app.importText(
    `${JSON.stringify(request, null, 1)}\n${JSON.stringify({ error: { message: markup("error") } })}`,
  );
  await watch.lookAtWire(["Pasted", "Request", "Code"]);
  await watch.look();
  await watch.lookAtDialog(app.page.getByRole("button", { name: "Fix…" }).first());
});
