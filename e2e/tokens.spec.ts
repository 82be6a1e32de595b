import { tokenPanel, tokenRows } from "./support/browser-model";
import { expect, test } from "./support/fixtures";
import { TEXT_END } from "./support/provider";
import { tokenFrame } from "./support/token-frame";

const CALL = ["<tool_call>", '{"name": "get_weather", ', '"arguments": {"city": "', "Oslo", '"}}', "</tool_call>"];

test("the empty view says how to get tokens, and its button asks for them", async ({ app, provider }) => {
  await app.press("Send");
  await app.button("Tokens").click();
  await expect(app.wire).toContainText("The simulated model is not a language model");
  await app.connect(provider.url);
  await app.press("Retry");
  await expect(app.wire).toContainText("This request did not ask");
  await app.button("Ask for token probabilities").click();
  await app.press("Retry");
  const [before, after] = provider.requests.map(({ body }) => JSON.parse(body));
  expect(before).not.toHaveProperty("logprobs");
  expect(after).toMatchObject({ logprobs: true, top_logprobs: 5 });
  await expect(app.wire).toContainText("They were asked for, and none came");
});

test("an endpoint's tokens follow the keys and the scrubber, after a reload too", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.page.getByLabel("Way of calling").selectOption("prompted");
  provider.replyStream(CALL.map((token) => tokenFrame(token)).join("") + TEXT_END);
  await app.press("Send");
  await app.reload();
  await app.button("Tokens").click();
  await expect(tokenPanel(app, "Parsed from it")).toContainText('get_weather {"city": "Oslo"}');

  await app.wire.getByRole("listbox").focus();
  for (const key of ["End", "ArrowUp", "ArrowUp"]) await app.page.keyboard.press(key);
  await expect(tokenPanel(app, "Candidates for token 4").getByRole("listitem")).toHaveText([
    "Oslo50.0%chosen",
    "second25.0%",
    /third/,
    /fourth/,
    /fifth/,
  ]);

  await app.wire.getByLabel("Frames received").fill("1");
  await expect(tokenPanel(app, "Predicted text").locator("p")).toHaveText("<tool_call>");
  await expect(tokenPanel(app, "Parsed from it")).toContainText("No call so far");
  await expect(app.wire.locator("[data-ahead]")).toHaveCount(CALL.length - 1);
});

test("of 20,000 tokens only those in view are drawn", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(Array.from({ length: 20_000 }, (_, n) => tokenFrame(` w${n + 1}`)).join("") + TEXT_END);
  await app.button("Tokens").click();
  await app.press("Send");
  await expect(app.wire).toContainText("20,000 tokens");
  await app.wire.getByRole("listbox").press("End");
  await expect(tokenPanel(app, "Candidates for token 20,000")).toContainText("·w20000");
  expect(await tokenRows(app).count()).toBeLessThan(100);
});
