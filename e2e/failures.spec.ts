import { once } from "node:events";
import { expect, test } from "./support/fixtures";
import { callFrame, chatFrame } from "./support/provider";

test.beforeEach(({ app, provider }) => app.connect(provider.url));

async function expectRetryToRecover(app) {
  await app.press("Retry");
  await expect(app.calls).toContainText("Schema passed");
  await expect(app.modelTurns).toContainText("2 / 2");
}

const REFUSALS = [
  { status: 400, words: "Invalid schema for function 'get_weather'", advice: "change the tools or settings" },
  { status: 401, words: "Incorrect API key provided", advice: "Enter it in the model settings" },
  { status: 429, words: "Rate limit reached for requests", advice: "Wait 7 s" },
];

for (const { status, words, advice } of REFUSALS) {
  test(`a ${status} shows the provider's words and what to try, and is not retried unasked`, async ({
    app,
    provider,
  }) => {
    const body = { error: { message: words } };
    provider.replyJson(status, body, { "retry-after": "7" });
    await app.press("Run");
    await expect(app.modelTurns.getByRole("blockquote")).toHaveText(words);
    await expect(app.modelTurns).toContainText(advice);
    await expect(app.wire.getByTitle("HTTP status")).toHaveText(String(status));
    await app.wire.getByText(/^\d+ headers$/).click();
    await expect(app.wire.getByText("retry-after: 7")).toBeVisible();
    expect(await app.responseBytes()).toBe(JSON.stringify(body));
    expect(provider.requests).toHaveLength(1);

    await expectRetryToRecover(app);
    await app.button("Previous branch").click();
    await expect(app.modelTurns).toContainText(words);
  });
}

test("CORS is told apart from no connection", async ({ app, provider }) => {
  provider.allowsCors = false;
  await app.press("Send");
  await expect(app.modelTurns).toContainText("Blocked by CORS");
  await expect(app.modelTurns).toContainText("toolfiddle --base-url");
  provider.allowsCors = true;
  await expectRetryToRecover(app);

  await provider.stop();
  await app.press("Retry");
  await expect(app.modelTurns).toContainText("No connection");
  await expect(app.modelTurns).toContainText("Check that the server is running");
  expect(await app.requestBody()).toContain("Paris");
});

const START = chatFrame({ content: "Let me look." }) + callFrame(0, "get_weather", '{"city":"Pa');

const ENDINGS = {
  "The provider reported an error": ({ response }) => response.end('data: {"error":{"message":"Overloaded"}}\n\n'),
  "The connection broke": ({ response }) => response.destroy(),
  "The stream ended early": ({ response }) => response.end(),
  Stopped: ({ app, response }) => Promise.all([once(response, "close"), app.button("Stop").click()]),
};

for (const [title, end] of Object.entries(ENDINGS)) {
  test(`in mid-stream, "${title}" keeps what had arrived`, async ({ app, provider }) => {
    const held = provider.holdStream(START);
    await app.button("Send").click();
    await expect(app.calls).toContainText('"Pa');
    await end({ app, response: await held });
    await expect(app.modelTurns).toContainText(title);
    await expect(app.modelTurns).toContainText("Let me look.");
    await expect(app.calls).toContainText('{"city":"Pa');
    expect(await app.responseBytes()).toContain(START);
    await expectRetryToRecover(app);
  });
}

test("a redirect is not followed", async ({ app, provider }) => {
  provider.reply((response) => response.writeHead(307, { location: "/elsewhere" }).end());
  await app.press("Send");
  await expect(app.modelTurns).toContainText("redirect");
  expect(provider.requests).toHaveLength(1);
});

test("a web page in place of an API is named as such", async ({ app, provider }) => {
  provider.reply((response) => response.end("<!doctype html><title>Sign in</title>"));
  await app.press("Send");
  await expect(app.modelTurns).toContainText("Check that the base URL is right");
  await expect(app.modelTurns.getByRole("blockquote")).toContainText("<title>Sign in</title>");
});

test("a set-up that cannot be sent says why, and the message stays in its box", async ({ app, provider }) => {
  await app.configure({ "Extra body fields": '{"seed": }' });
  await app.press("Send");
  await expect(app.alert).toContainText("extra body fields cannot be read: line 1, column 10");
  await expect(app.message).toHaveValue(/Paris/);
  expect(provider.contacts).toBe(0);
});
