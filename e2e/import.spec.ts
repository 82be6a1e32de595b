import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame, TEXT_END } from "./support/provider";

const parameters = { type: "object", properties: { dock: { type: "integer" } }, required: ["dock"] };
const TOOL = {
  type: "function",
  function: { name: "free_bikes", description: "Count the free bikes at a dock.", parameters },
};
const call = (id, dock) => ({ id, type: "function", function: { name: "free_bikes", arguments: `{"dock": ${dock}}` } });
const REQUEST = {
  model: "local-model",
  seed: 7,
  tools: [TOOL],
  messages: [
    { role: "user", content: "Any bikes at dock 4 or 9?" },
    { role: "assistant", content: null, tool_calls: [call("call_a", 4), call("call_b", 9)] },
    { role: "tool", tool_call_id: "call_a", content: "3" },
    { role: "user", content: "Well?" },
  ],
};
const BODY = JSON.stringify(REQUEST, null, 2);
const KEY = "planted-Key-0123456789";
const curl = (url) => `curl ${url}/chat/completions \\\n  -H 'Authorization: Bearer ${KEY}' \\\n  -d '${BODY}'`;

const problems = (app) => app.conversation.getByRole("group", { name: "Problems" }).locator("[data-rule]");
const pasted = (app) => app.wire.getByRole("figure", { name: "Pasted text" });
const allow = (app) => app.dialog.getByRole("button", { name: /^Allow/ }).click();

test("a pasted failure opens at its fault, without its key, and contacts no one", async ({
  app,
  provider,
  freshBrowser,
}) => {
  await app.importText(curl(provider.url));
  await expect(problems(app)).toHaveText([/call_b/]);
  await expect(app.calls.last()).toContainText("call_b");
  await expect(app.calls.last().locator("[data-rule^='history/']")).toBeInViewport();
  await expect(pasted(app).locator("mark")).toContainText('"id": "call_b"');
  await app.reload();
  expect(await app.storedText()).not.toContain(KEY);

  const shared = await freshBrowser(await app.shareLink());
  await expect(shared.calls.last().locator("[data-rule^='history/']")).toBeVisible();
  await shared.wire.getByRole("tab", { name: "Pasted" }).click();
  await expect(pasted(shared)).toContainText("Bearer ••••••••");
  expect(provider.contacts).toBe(0);
});

test("the request is sent exactly as it is, and the provider's error leads to the place that it names", async ({
  app,
  provider,
}) => {
  await app.importText(curl(provider.url));
  provider.replyJson(400, { error: { message: "Invalid value.", param: "messages[2].content" } });
  await app.button("Send as it is").click();
  await allow(app);
  await expect(app.modelTurns.last()).toContainText("Invalid value.");
  expect(provider.requests.map(({ body }) => body)).toEqual([BODY]);
  expect(provider.requests[0].headers.authorization).toBeUndefined();
  await app.button("Show messages[2].content").click();
  await expect(app.wire.getByRole("figure", { name: "Request body" }).locator("mark")).toHaveText('"3"');
});

test("a fix is shown as a change to the pasted text, lands on a branch, and is what gets sent", async ({
  app,
  provider,
}) => {
  const error = JSON.stringify({ error: { message: "No response for tool_call_id call_b." } });
  await app.importText(`${curl(provider.url)}\n${error}`);
  await expect(problems(app)).toHaveCount(2);
  await app.button("Fix…").click();
  const changes = app.dialog.getByRole("figure", { name: "Changes" });
  await expect(changes.locator("[data-sign='+']")).toContainText([/call_b/]);
  await expect(changes.locator("[data-sign='-']")).toHaveCount(0);
  await app.button("Apply on a new branch").click();
  await expect(problems(app)).toHaveCount(0);
  await expect(pasted(app)).toContainText(/^curl/);
  await expect(app.calls).toContainText([/Resultimported/, /Resultedited/]);

  await app.button("Send as it is").click();
  await allow(app);
  await app.idle();
  const { messages, seed } = JSON.parse(provider.requests[0].body);
  expect([seed, ...messages.map(({ tool_call_id }) => tool_call_id)]).toEqual([
    7,
    undefined,
    undefined,
    "call_a",
    "call_b",
    undefined,
  ]);
  await app.button("Previous branch").click();
  await expect(problems(app)).toHaveCount(2);
});

test("a schema fault in a Python repr is fixed in Python", async ({ app }) => {
  const repr = (type) =>
    `{'model': 'gpt-4o', 'stream': False, 'messages': [{'role': 'user', 'content': "Tag it"}], 'tools': [{'type': 'function', 'function': {'name': 'tag', 'description': 'Add one tag to the open note.', 'parameters': {'type': 'object', 'properties': {'tag': {'type': '${type}'}}, 'required': ['tag']}}}]}`;
  await app.importText(repr("str"));
  await expect(pasted(app).locator("mark")).toHaveText("'str'");
  await app.button("Fix…").click();
  await app.button("Copy the fixed text").click();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(repr("string"));
  await app.button("Apply on a new branch").click();
  await expect(app.tools).toContainText('"string"');
  await app.button("Previous branch").click();
  await app.button("Restore its set-up").click();
  await expect(problems(app)).toHaveText([/str/]);
});

test("a fault is still found, and fixed, once the conversation has moved on", async ({ app }) => {
  await app.importText(BODY);
  await expect(problems(app)).toHaveCount(1);
  await app.press("Step");
  await app.button("Fix…").click();
  await expect(app.dialog).toContainText("the request that this conversation makes");
  await app.button("Apply on a new branch").click();
  await expect(problems(app)).toHaveCount(0);
  await expect(app.modelTurns.last()).toContainText("from before the change");
});

test("any request can be edited and sent, and the conversation follows the edit", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.press("Run");
  const edited = (await app.requestBody()).replace("light rain", "hail").replace("{", '{"seed":1.0,');
  await app.button("Edit and send…").click();
  await app.pasteInEditor(edited, app.dialog);
  await app.reload();
  await app.requestBody();
  await app.button("Edit and send…").click();
  await app.press("Send this body");
  await expect(app.modelTurns.last()).toContainText("hail");
  expect(provider.requests.at(-1).body).toBe(edited);
  await expect(app.calls).toContainText(/2 \/ 2.*hail/s);
});

test("a pasted stream is diagnosed at its frame, and a live one too", async ({ app, provider }) => {
  const stream =
    callFrame(0, "get_weather", '{"city":"Paris"}').replace('"index":0,"id":"call_0"', '"id":"call_0"') + CALLS_END;
  await app.connect(provider.url);
  provider.replyStream(stream);
  await app.press("Send");
  await expect(app.modelTurns.locator("[data-rule^='stream/']")).toContainText("index");
  await app.importText(stream);
  await expect(app.modelTurns).toContainText("imported");
  await expect(app.wire.getByRole("option", { selected: true })).toContainText("get_weather");
  await expect(app.calls).toContainText("Known tool not checked");
});

test("a call that leaked as text is recovered, and the loop goes on", async ({ app, provider }) => {
  await app.connect(provider.url);
  const pieces = ["Sure. <tool", '_call>{"name": "get_weather", "arguments": {"city": "Paris"}}</tool_call>'];
  provider.replyStream(pieces.map((content) => chatFrame({ content })).join("") + TEXT_END);
  await app.press("Send");
  await expect(app.modelTurns.locator("[data-rule^='text/']")).toContainText("hermes");
  await app.button("Recover the call…").click();
  await expect(app.page.getByLabel("What the model says")).toHaveValue("Sure.");
  await app.button("Use on a new branch").click();
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("light rain");
});

test("switching provider shows both requests and what is lost", async ({ app }) => {
  await app.configure({ "Wire format": "anthropic", Reasoning: "high" });
  await app.press("Run");
  await app.configure({ "Wire format": "gemini" });
  await app.button("See what changes").click();
  await expect(app.dialog.getByRole("list", { name: "Changes" })).toContainText(
    /reasoning is left out, with its signature.*skip_thought/,
  );
  await expect(app.dialog.getByRole("figure")).toContainText([/"tool_use"/, /"functionCall"/]);
});

test("of a log with several exchanges, the refused one opens, and the others can be chosen", async ({ app }) => {
  const first = { ...REQUEST, messages: REQUEST.messages.slice(0, 1) };
  const answer = {
    object: "chat.completion",
    choices: [{ index: 0, message: REQUEST.messages[1], finish_reason: "tool_calls" }],
  };
  const records = [first, answer, REQUEST, { error: { message: "Refused." } }];
  const log = records.map((record) => `2027-01-02 10:00:01 [INFO] http ${JSON.stringify(record)}`).join("\r\n");
  await app.button("Import").click();
  await app.dialog
    .locator("[type=file]")
    .setInputFiles({ name: "app.log", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${log}`) });
  await expect(app.modelTurns.last()).toContainText("Refused.");
  await app.wire.getByLabel("Exchange in the paste").selectOption("0");
  await expect(app.conversation).toContainText("2 calls are waiting");
});

test("output that a logger cut short is named as such, and unreadable input gets its line", async ({ app }) => {
  await app.importText(
    "{\n  model: 'gpt-4o',\n  messages: [ { role: 'user', content: 'Hi' }, { role: 'assistant', tool_calls: [Array] } ]\n}",
  );
  await expect(problems(app)).toHaveText([/\[Array\]/]);
  await expect(pasted(app).locator("mark")).toHaveText("[Array]");
  await app.importText('{\n  "messages": [\n    {"role": "user" "content": "Hi"}\n  ]\n}');
  await expect(app.dialog.getByRole("alert")).toContainText(/line 3.*comma/);
});

test("a request of 2,000 messages opens at its fault, with few turns in the page", async ({ app }) => {
  const messages = Array.from({ length: 500 }, (_, dock) => [
    { role: "user", content: `Any bikes at dock ${dock}?` },
    { role: "assistant", content: null, tool_calls: [call(`call_${dock}`, dock)] },
    { role: "tool", tool_call_id: `call_${dock}`, content: "3" },
    { role: "assistant", content: "Three." },
  ]).flat();
  const buffer = Buffer.from(JSON.stringify({ ...REQUEST, messages: messages.toSpliced(1002, 1) }, null, 2));
  await app.button("Import").click();
  await app.dialog.locator("[type=file]").setInputFiles({ name: "long.json", mimeType: "application/json", buffer });
  await expect(problems(app)).toHaveText([/call_250/]);
  await expect(app.calls.filter({ hasText: "call_250" })).toBeInViewport();
  await expect(pasted(app).locator("mark").filter({ hasText: "call_250" })).toBeInViewport();
  expect(await app.modelTurns.count()).toBeLessThan(30);
});

test("a pasted stream is read by the AI SDK too", async ({ app }) => {
  await app.importText(callFrame(0, "star", '{"id":9007199254740993}') + CALLS_END);
  await app.wire.getByRole("tab", { name: "Response" }).click();
  await app.button("AI SDK").click();
  await expect(app.wire).toContainText("9007199254740992");
});

test("Gemini's request goes to the operation that it was pasted with", async ({ app, provider }) => {
  const path = "/models/gemini-flash-latest:generateContent";
  await app.importText(`curl '${provider.url}${path}' -d '{"contents":[{"parts":[{"text":"Hi"}]}]}'`);
  await app.button("Send as it is").click();
  await allow(app);
  await expect(app.modelTurns).toContainText("finish");
  expect(provider.requests.map(({ url }) => url)).toEqual([`/v1${path}`]);
});

test("a body that is not JSON is sent, on a branch of its own", async ({ app, provider }) => {
  await app.importText(curl(provider.url));
  await app.button("Edit and send…").click();
  await expect(app.dialog).toContainText(`It goes to ${provider.url}`);
  await app.pasteInEditor('{"messages": [', app.dialog);
  await app.button("Send this body").click();
  await allow(app);
  await expect(app.modelTurns).toContainText("answered 400");
  await expect(app.conversation).toContainText(/Request body, by hand.*2 \/ 2/);
  expect(provider.requests.map(({ body }) => body)).toEqual(['{"messages": [']);
});
