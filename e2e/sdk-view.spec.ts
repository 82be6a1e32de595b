import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame, TEXT_END } from "./support/provider";

async function openSdkView(app) {
  await app.button("AI SDK", app.wire).click();
  return app.wire.getByRole("region", { name: "As the AI SDK reads it" });
}

test("the simulated model's turn reads the same, and the SDK's version is named", async ({ app }) => {
  await app.press("Send");
  const view = await openSdkView(app);
  await expect(view.getByRole("status")).toHaveText("No differences");
  await expect(view).toContainText(/streamText of AI SDK \d+\.\d+\.\d+/);
  await expect(view.getByRole("listitem", { name: "Call 1 name" })).toContainText("get_weather");
});

test("what the SDK changes is marked, and the provider is not asked again", async ({ app, provider }) => {
  await app.connect(provider.url);
  const withoutId = chatFrame({ tool_calls: [{ index: 1, function: { name: "get_weather", arguments: "" } }] });
  provider.replyStream(callFrame(0, "get_weather", '{"city": 9007199254740993}') + withoutId + CALLS_END);
  await app.press("Send");
  const view = await openSdkView(app);
  const row = (name) => view.getByRole("listitem", { name });
  await expect(view.getByRole("status")).toHaveText("3 differences");
  await expect(row("Call 1 arguments")).toContainText(/rounded.*9007199254740993.*9007199254740992/);
  await expect(row("Call 2 id")).toContainText("Invented");
  await expect(row("Call 2 arguments")).toContainText("{} for empty arguments");
  expect(provider.requests).toHaveLength(1);

  provider.replyJson(401, { detail: "Invalid API Key" });
  await app.press("Retry");
  await expect(view).toContainText("generateText");
  await expect(row("Error")).toContainText("The provider's words are not in the message");
});

test("a long replay can be stopped, and the next one works", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(chatFrame({ content: "." }).repeat(100_000) + TEXT_END);
  await app.press("Send");
  const view = await openSdkView(app);
  await app.button("Stop reading").click();
  await expect(view.getByRole("status")).toContainText("Stopped");
  await expect(app.button("Read again")).toBeVisible();

  await app.press("Retry");
  await expect(view.getByRole("status")).toHaveText("No differences");
});
