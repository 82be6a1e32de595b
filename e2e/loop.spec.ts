import { WIRE_IDS } from "@/lib/session/constants";
import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame, TEXT_END } from "./support/provider";

test("a first visit finishes the loop with Send and Run, and contacts no other host", async ({ app, origin }) => {
  const contacted = new Set();
  app.page.context().on("request", (request) => contacted.add(new URL(request.url()).origin));
  await app.reload();
  await expect(app.conversation).toContainText("not a language model");
  await expect(app.phase).toHaveText("Request");
  await app.press("Send");
  await expect(app.phase).toHaveText("Execution");
  await expect(app.calls.getByRole("definition")).toHaveText(['"Paris"', '"celsius"']);
  await expect(app.calls).toContainText("Schema passed");
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("light rain");
  await expect(app.modelTurns.last()).toContainText(/finish stop · simulated tokens \d+ in, \d+ out · [\d.]+\sm?s/);
  await expect(app.phase).toHaveCount(0);
  await expect(app.tools.locator(".monaco-editor")).toBeVisible();
  expect((await app.shareLink()).length).toBeLessThan(2000);
  expect([...contacted]).toEqual([origin]);
});

for (const wire of WIRE_IDS) {
  for (const isStreamed of [true, false]) {
    test(`${wire}, ${isStreamed ? "streamed" : "whole"}: the loop over HTTP, then its link`, async ({
      app,
      provider,
      freshBrowser,
    }) => {
      await app.connect(provider.url, {
        "Wire format": wire,
        "Stream the response": isStreamed,
        "API key": "the-test-key",
      });
      await app.press("Send");
      await expect(app.calls.getByRole("definition").first()).toHaveText('"Paris"');
      expect(await app.requestBody()).toBe(provider.requests[0].body);
      expect(await app.responseBytes()).toBe(provider.responses[0]);
      expect(provider.responses[0].startsWith("{")).toBe(!isStreamed);
      expect(JSON.stringify(provider.requests[0].headers)).toContain("the-test-key");

      await app.calls.getByRole("textbox").fill('{"conditions": "hail", "station": 9007199254740993}');
      await app.button("Submit result").click();
      await expect(app.phase).toHaveText("Feedback");
      await app.press("Step");
      await expect(app.modelTurns.last()).toContainText("hail");
      expect(provider.requests[1].body).toContain("9007199254740993");

      const other = await freshBrowser(await app.shareLink());
      await expect(other.modelTurns).toHaveCount(2);
      await expect(other.calls).toContainText("Schema passed");
      await expect(other.conversation).toHaveText((await app.conversation.textContent()) ?? "");
      expect(await other.requestBody()).toBe(provider.requests[1].body);
      expect(await other.responseBytes()).toBe(provider.responses[1]);
      await other.button("Earlier exchange").click();
      expect(await other.responseBytes()).toBe(provider.responses[0]);
      expect(provider.requests).toHaveLength(2);

      await other.message.fill("And in Rome?");
      await other.button("Send").click();
      await expect(other.dialog).toContainText(provider.url);
      await other.press("Allow and continue");
      await expect(other.calls.last()).toContainText('"Rome"');
      expect(JSON.stringify(provider.requests[2].headers)).not.toContain("the-test-key");
    });
  }
}

test("arguments fill in beside their frames while the stream is open", async ({ app, provider }) => {
  await app.connect(provider.url);
  const held = provider.holdStream(
    chatFrame({ reasoning_content: "Weather, then." }) + callFrame(0, "get_weather", '{"city":"Par'),
  );
  await app.button("Send").click();
  await expect(app.calls.getByRole("definition")).toHaveText('"Par');
  await expect(app.modelTurns).toContainText("Weather, then.");
  await expect(app.phase).toHaveText("Prediction");
  await expect(app.conversation).toHaveAttribute("aria-busy", "true");
  await expect(app.wire.getByRole("option")).toHaveCount(2);

  (await held).end(chatFrame({ tool_calls: [{ index: 0, function: { arguments: 'is"}' } }] }) + CALLS_END);
  await expect(app.calls.getByRole("definition")).toHaveText('"Paris"');
  await expect(app.wire.getByRole("option").nth(2)).toHaveText(/^3\s+\d+ms…"arguments":"is\\"}"…$/);
  await app.wire.getByRole("option").nth(2).click();
  await expect(app.wire.getByRole("figure", { name: "Selected frame" })).toContainText('"id": "chatcmpl-1"');
  await app.button("Assembled").click();
  const assembled = JSON.parse(await app.wire.getByRole("figure").innerText());
  expect(assembled.choices[0].message.tool_calls[0].function.arguments).toBe('{"city":"Paris"}');
});

test("parallel calls are answered in any order and go back in the order of the calls", async ({ app }) => {
  await app.configure({ "Wire format": "anthropic" });
  await app.send("What's the weather in Oslo, Lima and Cairo?");
  await expect(app.calls).toHaveCount(3);
  await app.calls.nth(2).getByRole("textbox").fill("The station is down");
  await app.calls.nth(2).getByLabel("Mark as error").check();
  await app.button("Submit result", app.calls.nth(2)).click();
  await app.button("Use mock", app.calls.nth(1)).click();
  await expect(app.phase).toHaveText("Execution");
  await app.calls.first().getByRole("textbox").fill("Snow");
  await app.press("Step");
  await expect(app.phase).toHaveText("Feedback");
  await app.press("Step");
  const results = JSON.parse(await app.requestBody()).messages[2].content;
  expect(results.map(({ content, is_error }) => [content.slice(0, 4), is_error])).toEqual([
    ["Snow", undefined],
    ["{\n  ", undefined],
    ["The ", true],
  ]);

  await app.button("Edit", app.calls.nth(2)).click();
  await app.calls.nth(2).getByRole("textbox").fill("Try later");
  await app.button("Use on a new branch").click();
  await expect(app.calls.first()).toContainText("Snow");
  await expect(app.modelTurns).toHaveCount(1);
  await app.button("Previous branch").click();
  await expect(app.modelTurns).toHaveCount(2);
});

test("an invalid call names the path, what was expected and what came, and Run pauses on it", async ({
  app,
  provider,
}) => {
  await app.connect(provider.url);
  const calls = [
    callFrame(0, "get_weather", '{"city":7.0,"unit":"kelvin"}'),
    callFrame(1, "get_wether", "{}"),
    callFrame(2, "get_weather", '{"city":'),
  ];
  provider.replyStream(calls.join("") + CALLS_END);
  await app.press("Run");
  await expect(app.calls.first()).toContainText("city must be a string. The model wrote the number 7.0.");
  await expect(app.calls.first()).toContainText(
    'unit must be "celsius" or "fahrenheit". The model wrote the string "kelvin".',
  );
  await expect(app.calls.nth(1)).toContainText("There is no tool named get_wether.");
  await expect(app.calls.nth(2)).toContainText("JSON failed");
  await expect(app.alert).toContainText("Run paused");
  expect(provider.requests).toHaveLength(1);

  await app.reload();
  await expect(app.conversation).toContainText("3 calls are waiting, and 3 of them are not valid.");
  for (let call = 0; call < 3; call++) {
    await app.button("Send the error").first().click();
    await app.idle();
  }
  await app.press("Run");
  const { messages } = JSON.parse(provider.requests[1].body);
  expect(messages[1].tool_calls.map((call) => call.function.arguments)).toEqual([
    '{"city":7.0,"unit":"kelvin"}',
    "{}",
    '{"city":',
  ]);
  expect(messages[2].content).toContain("must be a string");
});

test("a pattern that backtracks for ever is stopped, and the next call is still checked", async ({ app, provider }) => {
  await app.importText(JSON.stringify({ name: "match", parameters: { properties: { text: { pattern: "^(a+)+$" } } } }));
  await app.connect(provider.url);
  provider.replyStream(
    callFrame(0, "match", `{"text":"${"a".repeat(60)}!"}`) + callFrame(1, "match", '{"text":"a"}') + CALLS_END,
  );
  await app.press("Send");
  await expect(app.calls.first()).toContainText("Checking was stopped", { timeout: 15_000 });
  await expect(app.calls.last()).toContainText("Schema passed");
});

test("Run waits for a person when there is no mock, and after its limit of turns", async ({ app }) => {
  await app.configure({ "Tool choice": "required", "Model turns per Run": "2" });
  await app.press("Run");
  await expect(app.alert).toContainText("Run paused after 2 model turns");
  await expect(app.modelTurns).toHaveCount(2);

  await app.tools.getByRole("tab", { name: "Mock" }).click();
  await app.tools.locator(".monaco-editor .view-lines").click();
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.press("Delete");
  await app.press("Run");
  await expect(app.alert).toContainText("get_weather has no mock");
  await expect(app.calls.last().getByRole("textbox")).toBeFocused();
  await expect(app.calls.last().getByRole("textbox")).toBeInViewport();
});

test("Send, Step, Run and Stop work from the keyboard", async ({ app, provider }) => {
  await app.connect(provider.url);
  const { keyboard } = app.page;
  await keyboard.press("ControlOrMeta+Enter");
  await expect(app.phase).toHaveText("Execution");
  await app.idle();
  await keyboard.press("Alt+Enter");
  await expect(app.phase).toHaveText("Feedback");
  provider.holdStream(chatFrame({ content: "It is" }));
  await keyboard.press("ControlOrMeta+Shift+Enter");
  await expect(app.modelTurns.last()).toContainText("It is");
  await keyboard.press("Escape");
  await expect(app.modelTurns.last()).toContainText("Stopped");
});

test("the focus passes through the editor, and is handed on when a control disappears", async ({ app }) => {
  const { keyboard } = app.page;
  const editor = app.tools.getByRole("textbox", { name: /Tool definition/ });
  await editor.focus();
  await keyboard.press("Tab");
  await expect(editor).not.toBeFocused();
  await app.tools.locator(".view-lines").click();
  await keyboard.press("Tab");
  await expect(editor).toBeFocused();
  await keyboard.press("Escape");
  await keyboard.press("Tab");
  await expect(editor).not.toBeFocused();

  await app.send("Weather in Oslo and Lima?");
  await app.button("Use mock").first().press("Enter");
  await expect(app.calls.last().getByRole("textbox")).toBeFocused();
  await app.button("Use mock").press("Enter");
  await expect(app.message).toBeFocused();
  await app.press("Retry");
  await app.button("Previous branch").press("Enter");
  await expect(app.button("Previous branch")).toBeFocused();
});

test("a result of megabytes is pasted, sent whole and shown", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.press("Send");
  const result = JSON.stringify(Array.from({ length: 100_000 }, (_, id) => ({ id, city: "Paris" })));
  await app.page.evaluate((text) => navigator.clipboard.writeText(text), result);
  await app.calls.getByRole("textbox").press("ControlOrMeta+v");
  await expect(app.calls).toContainText("too long to edit here");
  await app.press("Run");
  expect(JSON.parse(provider.requests[1].body).messages[2].content === result).toBe(true);
  await expect(app.calls.getByRole("figure")).toContainText('{"id":3,"city"');
});

test("what a model writes stays text, and loads nothing", async ({ app, provider }) => {
  await app.connect(provider.url);
  const content = `**Bold** <img src="${provider.url}/a.png"> ![x](${provider.url}/b.png) [go](javascript:alert(1))`;
  provider.replyStream(chatFrame({ content }) + TEXT_END);
  await app.press("Send");
  await expect(app.modelTurns.locator("strong")).toHaveText("Bold");
  await expect(app.modelTurns).toContainText(`<img src="${provider.url}/a.png">`);
  await expect(app.modelTurns.locator("img, a[href]")).toHaveCount(0);
  expect(provider.requests).toHaveLength(1);
});

test("the preview is the request that is then sent, and lists what was added", async ({ app, provider }) => {
  await app.connect(provider.url, {
    "Wire format": "anthropic",
    "System prompt": "Be brief.",
    "Extra body fields": '{"top_k": 1.0}',
  });
  await app.button("Preview the request").click();
  await expect(app.wire).toContainText("max_tokens: 4096 is added");
  const previewed = await app.requestBody();
  await app.press("Send");
  expect(provider.requests[0].body).toBe(previewed);
  expect(previewed).toContain('"top_k":1.0');
});

test("models are listed from the endpoint, with its own words when it refuses", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.openSettings();
  provider.replyJson(401, { error: { message: "Who are you?" } });
  await app.button("List models").click();
  await expect(app.dialog).toContainText("401: Who are you?");
  provider.replyJson(200, { data: [{ id: "small" }, { id: "large" }] });
  await app.button("List models").click();
  await app.dialog.getByLabel("Listed models").selectOption("large");
  await app.button("Done").click();
  await app.press("Send");
  expect(provider.requests.map(({ url }) => url)).toEqual(["/v1/models", "/v1/models", "/v1/chat/completions"]);
  expect(JSON.parse(provider.requests[2].body).model).toBe("large");
});

test("a long conversation keeps its end in view and only a few turns in the page", async ({ app, provider }) => {
  await app.connect(provider.url, { "Tool choice": "required" });
  await app.press("Run");
  await expect(app.wire).toContainText("20 of 20");
  await expect(app.calls.last()).toBeInViewport();
  expect(await app.modelTurns.count()).toBeLessThan(15);
  await app.reload();
  await expect(app.calls.last()).toBeInViewport();
});

test("panes are resized by mouse and keyboard, and keep their widths", async ({ app }) => {
  const widthOf = async (pane) => Math.round((await pane.boundingBox()).width);
  await app.page.getByRole("separator", { name: "Resize Tools" }).hover();
  await app.page.mouse.down();
  await app.page.mouse.move(300, 400);
  await app.page.mouse.up();
  await app.page.getByRole("separator", { name: "Resize Wire" }).press("ArrowLeft");
  await app.reload();
  await expect.poll(async () => [await widthOf(app.tools), await widthOf(app.wire)]).toEqual([300, 518]);
});

test("once the page has loaded, the simulated loop needs no network", async ({ app }) => {
  await app.press("Run");
  await app.page.context().setOffline(true);
  await app.message.fill("And in Rome?");
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("For Rome");
});

test("on a phone the panes are tabs", async ({ origin, freshBrowser }) => {
  const phone = await freshBrowser(origin, { viewport: { width: 390, height: 780 } });
  await expect(phone.wire).toBeHidden();
  await phone.press("Send");
  await phone.button("Inspect").click();
  await expect(phone.conversation).toBeHidden();
  await expect(phone.wire.getByRole("option").last()).toContainText("[DONE]");
  expect((await phone.wire.boundingBox())?.width).toBe(390);
});

test("a long line of the request wraps under its own start, and is copied as it is", async ({ app }) => {
  await app.send(`What's the weather in Paris? ${"Please. ".repeat(30)}`);
  await app.wire.getByRole("tab", { name: "Request" }).click();
  const body = app.wire.getByRole("figure").last();
  const leftEdges = (text) =>
    body.getByText(text).evaluate((element) => [...element.getClientRects()].map(({ left }) => left));
  const [keyEdge] = await leftEdges('"content"');
  const valueEdges = await leftEdges("Please.");
  expect(valueEdges.length).toBeGreaterThan(2);
  expect(Math.min(...valueEdges)).toBeGreaterThan(keyEdge);

  await body.locator("pre").selectText();
  await app.page.keyboard.press("ControlOrMeta+c");
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe(JSON.stringify(JSON.parse(copied), null, 2));
  expect(copied).toBe(await body.textContent());
});
