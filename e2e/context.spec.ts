import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame, TEXT_END } from "./support/provider";
import { linkWith, SEARCH_DOCS } from "./support/sessions";

const barOf = (app) => app.tools.getByRole("button", { name: /^Next request/ });
const numberIn = async (locator, pattern) => Number(pattern.exec(await locator.innerText())[1].replaceAll(",", ""));
const endpointAt = ({ url }, wire) => ({
  kind: "endpoint",
  wire,
  provider: "custom",
  baseUrl: url,
  model: "test-model",
  headerNames: [],
});
const usageFrame = (usage) => `data: ${JSON.stringify({ choices: [], usage })}\n\n`;
const mockOf = (text) => ({ mock: { kind: "fixed", text, isError: false } });

test("a tool shows its tokens, and the bar follows edits, the format and the switch", async ({
  origin,
  freshBrowser,
}) => {
  const app = await freshBrowser(linkWith(origin));
  const bar = barOf(app);
  const row = app.tools.getByText(/^~[\d,]+ tokens$/);
  await expect(bar).toContainText(/about \d+ tokens\s*Tools \d+\s*Messages \d+/);
  const before = await numberIn(row, /~(\d+)/);

  await app.pasteInEditor(JSON.stringify({ ...SEARCH_DOCS, description: `<|endoftext|>${" word".repeat(1000)}` }));
  await expect.poll(() => numberIn(row, /~([\d,]+)/)).toBeGreaterThan(before + 990);
  await expect(bar).toContainText(/Tools 1,0\d\d/);
  await app.configure({ "Wire format": "anthropic" });
  await expect(bar).toContainText(/Tools 1,7\d\d/);

  await app.tools.getByLabel("Offer search_docs to the model").uncheck();
  await expect(bar).not.toContainText("Tools");
  await app.tools.getByLabel("Offer search_docs to the model").check();
  await app.pasteInEditor("{");
  await expect(bar).toContainText("cannot be estimated");
  await bar.click();
  await expect(app.dialog).toContainText("cannot be read");
});

test("a problem that was mended just before Send is not shown during the stream", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.pasteInEditor("{");
  await expect(barOf(app)).toContainText("cannot be estimated");
  const held = provider.holdStream(chatFrame({ content: "So far" }));
  const controls = [app.tools.getByLabel(/^Offer .* to the model$/), app.button("Send")];
  // Both in one task, so that no estimate is made between them.
  const handles = await Promise.all(controls.map((control) => control.elementHandle()));
  await app.page.evaluate((elements) => {
    for (const element of elements) element.click();
  }, handles);
  await expect(app.conversation).toContainText("So far");
  await expect(barOf(app)).not.toContainText("cannot be estimated");
  (await held).end(TEXT_END);
  await expect(barOf(app)).toContainText(/about \d+ tokens/);
});

test("reported usage and cost stand beside the estimate of each turn", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(
    callFrame(0, "get_weather", '{"city":"Oslo"}') +
      usageFrame({ prompt_tokens: 1234, completion_tokens: 10, cost: 0.002 }) +
      CALLS_END,
  );
  provider.replyStream(
    chatFrame({ content: "Cold." }) + usageFrame({ prompt_tokens: 2000, completion_tokens: 100 }) + TEXT_END,
  );
  await app.press("Run");
  await expect(app.modelTurns.first()).toContainText("$0.002");

  await barOf(app).click();
  const row = (name) => app.dialog.getByRole("row", { name });
  await expect(row(/^Request 1/)).toContainText(/1,234\$0\.002$/);
  await expect(app.dialog).toContainText(/sent 2 times: about \d+ tokens.*Resending them took about \d+\./);
  await expect(app.dialog).toContainText("Chat Completions has no counting endpoint");
  await expect(app.dialog).not.toContainText("This branch has cost");

  await app.dialog.getByLabel("Input price", { exact: true }).fill("2,50");
  await expect(app.dialog).toContainText("Enter dollars");
  await app.dialog.getByLabel("Input price", { exact: true }).fill("2");
  await app.dialog.getByLabel("Output price").fill("10");
  await expect(row(/^Request 2/)).toContainText("about $0.005");
  await expect(app.dialog).toContainText("This branch has cost about $0.007");
});

test("an overflow shows on the bar, names its result, and travels in a link", async ({ origin, freshBrowser }) => {
  const app = await freshBrowser(linkWith(origin, { tool: mockOf(" refund".repeat(3000)) }));
  await app.press("Run");
  await app.message.fill("And returns?");
  await barOf(app).click();
  await app.dialog.getByLabel("Context window").fill("2k");
  const overflow = app.dialog.getByRole("group", { name: "Overflow" });
  await expect(overflow).toContainText("The result of search_docs is most to blame");
  await expect(overflow.getByRole("listitem")).toHaveText([
    /^User: Search/,
    /^Model: the call to search_docs, with its result/,
  ]);
  await app.button("Show the result").click();
  await expect(app.dialog).toBeHidden();
  await expect(app.calls).toBeInViewport();
  await expect(barOf(app)).toContainText(/of 2,000 tokens.*Overflows by about 1,\d{3} tokens/);

  const phone = await freshBrowser(await app.shareLink(), { viewport: { width: 390, height: 800 } });
  await expect(phone.page.getByText("would overflow the context window. Tools shows why.")).toBeVisible();
  await app.press("Send");
  expect(await app.requestBody()).toContain("Search the help centre for");
});

test("a link's endpoint counts only once it is confirmed, and its count goes stale", async ({
  origin,
  freshBrowser,
  provider,
}) => {
  const app = await freshBrowser(linkWith(origin, { connection: endpointAt(provider, "anthropic") }));
  await barOf(app).click();
  await app.button("Count with the provider").click();
  await app.button("Cancel").click();
  await app.button("Look up the window").click();
  await app.button("Cancel").click();
  expect(provider.contacts).toBe(0);

  provider.replyJson(200, { input_tokens: 4321 });
  await app.button("Count with the provider").click();
  await app.button("Allow and continue").click();
  await expect(app.dialog).toContainText("The provider counts 4,321 tokens.");
  expect(provider.requests).toMatchObject([{ method: "POST", url: "/v1/messages/count_tokens" }]);

  provider.replyJson(200, { data: [{ id: "test-model" }, { id: "other", max_input_tokens: 10 }] });
  await app.button("Look up the window").click();
  await expect(app.dialog).toContainText("gives no window for this one");

  // The estimate would fit, with the 4,096 that are kept for the answer. The provider's count does not.
  provider.replyJson(200, { data: [{ id: "test-model", max_input_tokens: 8000 }] });
  await app.button("Look up the window").click();
  await expect(app.dialog).toContainText("overflow the window by about 417 tokens, with 4,096 kept for the answer");

  await app.button("Close").click();
  await app.message.fill("Something else");
  await barOf(app).click();
  await expect(app.dialog).toContainText("The request has changed since it was counted.");
  await expect(app.dialog).not.toContainText("4,321");
  await app.reload();
  await expect(barOf(app)).toContainText("of 8,000 tokens");
});

test("an imported history grows turn by turn", async ({ app }) => {
  const round = (id, text) => [
    { role: "assistant", tool_calls: [{ id, type: "function", function: { name: "search_docs", arguments: "{}" } }] },
    { role: "tool", tool_call_id: id, content: text },
  ];
  const messages = [{ role: "user", content: "Hi" }, ...round("a", " word".repeat(500)), ...round("b", "ok")];
  await app.importText(
    JSON.stringify({ model: "gpt-4o", messages, tools: [{ type: "function", function: SEARCH_DOCS }] }),
  );
  await expect(barOf(app)).toContainText(/Results 5\d\d/);
  await barOf(app).click();
  await expect(app.dialog.getByRole("rowheader")).toHaveText(["Request 1 inferred", "Request 2 inferred", "Next"]);
  await expect(
    app.dialog
      .getByRole("row", { name: /^Request 2/ })
      .getByRole("cell")
      .nth(3),
  ).toHaveText(/^5\d\d$/);
});

test("a result of five million of one character is counted", async ({ origin, freshBrowser }) => {
  const app = await freshBrowser(linkWith(origin, { tool: mockOf("a".repeat(5_000_000)) }));
  await app.press("Run");
  await expect(barOf(app)).toContainText(/Results 62\d,\d{3}/);
});
