import type { ServerResponse } from "node:http";
import type { Locator } from "@playwright/test";
import { runModelFile } from "./support/browser-model";
import { expect, test } from "./support/fixtures";
import type { Playground } from "./support/playground";
import { CALLS_END, callFrame, chatFrame, Provider, TEXT_END } from "./support/provider";
import { tinyModel } from "./support/tiny-model";

const QUESTION = "How warm is Paris, in celsius?";
const weather = (text: string) => callFrame(0, "get_weather", text) + CALLS_END;
const GOOD = weather('{"unit":"celsius","city":"Paris"}');
const RESPELLED = weather('{ "city": "P\\u0061ris", "unit": "celsius" }');
const BAD = weather('{"city":"Paris","unit":"kelvin"}');
const NO_CALL = chatFrame({ content: "Mild." }) + TEXT_END;

const stream = (response: ServerResponse, text: string) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(text);

async function firstTurn(app: Playground, provider: Provider) {
  await app.connect(provider.url, { "API key": "test-key-for-loopback" });
  provider.replyStream(GOOD);
  await app.send(QUESTION);
}

async function openRepeat(app: Playground) {
  await app.page
    .getByRole("button", { name: /^Repeat…/ })
    .first()
    .click();
}

async function start(app: Playground, runs: number, button = "Start") {
  await app.dialog.getByLabel("Runs", { exact: true }).fill(String(runs));
  await app.button(button).click();
  await expect(app.button("Run more").or(app.button("Allow and start"))).toBeVisible({ timeout: 60_000 });
}

const row = (app: Playground, label: string | RegExp): Locator =>
  app.dialog.getByRole("row").filter({ has: app.page.getByRole("rowheader", { name: label, exact: true }) });

const series = (app: Playground, name: string): Locator => app.dialog.getByRole("listitem", { name });

test("a known rate of faults, with 429s and 500s, is counted right, saved, opened and shared", async ({
  app,
  provider,
  freshBrowser,
}) => {
  await firstTurn(app, provider);
  for (let ten = 0; ten < 4; ten++) {
    for (const text of [GOOD, RESPELLED, BAD, GOOD, GOOD]) provider.replyStream(text);
    provider.replyJson(429, { error: { message: "Slow down" } }, { "retry-after": ten === 0 ? "2" : "0" });
    for (const text of [NO_CALL, RESPELLED, GOOD, BAD, GOOD]) provider.replyStream(text);
    provider.replyJson(500, { error: { message: "Out of order" } });
  }
  await openRepeat(app);
  await expect(app.dialog).toContainText("This turn's own request, byte for byte");
  await app.dialog.getByLabel("Runs", { exact: true }).fill("1001");
  await expect(app.dialog.getByRole("status")).toHaveText("Enter a whole number from 1 to 1,000.");
  await app.dialog.getByLabel("Runs", { exact: true }).fill("44");
  await expect(app.dialog.getByRole("status")).toHaveText(/^44 requests · about [\d,]+ tokens in/);
  expect(provider.requests).toHaveLength(1);
  await app.button("Start").click();
  await expect(app.dialog.getByRole("timer")).toHaveText(/429\. Waiting [12] s, as retry-after asks/);
  await expect(app.button("Run more")).toBeVisible();

  async function expectResults(page: Playground) {
    await expect(series(page, "Baseline")).toContainText(
      "40 answers, 4 transport failures, 4 requests retried after a wait.",
    );
    await expect(row(page, "No error found")).toContainText("80% 65–90% 32/40");
    await expect(row(page, "get_weather")).toContainText("90% 77–96% 36/40");
    await expect(row(page, "No call")).toContainText("10% 4–23% 4/40");
    await expect(row(page, 'get_weather {"city":"Paris","unit":"celsius"}')).toContainText("70% 55–82% 28/40");
    await expect(row(page, /^arguments\/.* in get_weather unit/).first()).toContainText("20% 10–35% 8/40");
    await expect(row(page, /^The provider answered 500/)).toContainText("4/44");
  }
  await expectResults(app);
  expect(provider.requests).toHaveLength(49);
  expect(new Set(provider.requests.map(({ body, headers }) => body + headers.authorization)).size).toBe(1);

  await app.reload();
  await expect(app.button("Next branch")).toHaveCount(0);
  await openRepeat(app);
  await expectResults(app);
  await row(app, /^get_weather .*kelvin/)
    .getByRole("button")
    .click();
  await app.page
    .getByRole("button", { name: /^Open run/ })
    .first()
    .click();
  await expect(app.calls).toContainText("kelvin");
  await expect(app.conversation).toContainText("2 / 2");
  expect(await app.responseBytes()).toBe(BAD);
  expect(await app.requestBody()).toBe(provider.requests[0]?.body);

  const link = await app.shareLink();
  const contacts = provider.contacts;
  const guest = await freshBrowser(link);
  await openRepeat(guest);
  await expectResults(guest);
  await expect(guest.dialog).toContainText(`${provider.url} will receive the conversation`);
  await expect(guest.button("Allow and start")).toBeVisible();
  expect(provider.contacts).toBe(contacts);
  expect(await guest.storedText()).not.toContain("test-key-for-loopback");
});

test("a better description stands out from chance, and is adopted", async ({ app, provider }) => {
  await firstTurn(app, provider);
  let plain = 0;
  for (let count = 0; count < 60; count++) {
    provider.reply((response, { body }) => stream(response, body.includes("Never in") || plain++ % 2 ? GOOD : BAD));
  }
  await openRepeat(app);
  await start(app, 30);
  await app.choose(app.button("Add a variant"), "A tool's description");
  await expect(app.dialog).toContainText("It is still the same as the baseline.");
  await app.dialog.getByLabel("Description").fill("Get the weather. Never in kelvin.");
  await expect(app.dialog.getByRole("status")).toHaveText(/^30 requests/);
  await start(app, 30);

  await expect(series(app, "Variant 1")).toContainText("another description of get_weather");
  await expect(series(app, "Variant 1")).toContainText(
    "No error in 100%, against 50%. That is unlikely to be chance (p < 0.001).",
  );
  await app.button("Adopt").click();
  await app.press("Retry");
  expect(provider.requests.at(-1)?.body).toBe(provider.requests.at(-2)?.body);

  await app.button("Previous branch").click();
  await openRepeat(app);
  await expect(app.dialog).toContainText("The session has changed since this turn: it now has another description");
});

test("another endpoint is confirmed, gets no key of the first, and its refusal costs one request", async ({
  app,
  provider,
}) => {
  const other = await new Provider().start();
  try {
    other.replyJson(401, { error: { message: "No key given" } });
    await firstTurn(app, provider);
    await openRepeat(app);
    await app.choose(app.button("Add a variant"), "Another model or endpoint");
    await app.dialog.getByLabel("Base URL").fill(other.url);
    await app.dialog.getByLabel("Model id").fill("other-model");
    await expect(app.dialog).toContainText(
      `${other.url} will receive the conversation and the tools. You have entered`,
    );
    expect(other.contacts).toBe(0);
    await start(app, 10, "Allow and start");

    await expect(series(app, "Variant 1")).toContainText("The provider answered 401, so the rest were not sent.");
    await expect(series(app, "Baseline")).toContainText("10 answers.");
    expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  } finally {
    await other.stop();
  }
});

test("Stop keeps what has finished", async ({ app, provider }) => {
  await firstTurn(app, provider);
  for (let count = 0; count < 3; count++) provider.replyStream(GOOD);
  const held = [1, 2, 3, 4].map(() => provider.holdStream(chatFrame({ content: "Let me" })));
  await openRepeat(app);
  await app.button("Start").click();
  await Promise.all(held);
  await expect(app.dialog).toContainText("3 of 20");
  await app.button("Stop", app.dialog).click();
  await expect(app.button("Run more")).toBeVisible();
  await expect(series(app, "Baseline")).toContainText("3 answers.");
  expect(provider.requests).toHaveLength(8);
});

test("the simulated model is marked, and hundreds of its runs are no branches", async ({ app }) => {
  await app.press("Send");
  await openRepeat(app);
  await app.choose(app.button("Add a variant"), "The way of calling");
  await start(app, 150);
  await expect(app.dialog).toContainText("Runs on the simulated model say nothing about real ones.");
  await expect(series(app, "Variant 1")).toContainText("prompted calling");
  await expect(row(app, "get_weather").getByRole("button")).toHaveText([/150\/150/, /150\/150/]);
  await app.button("Close").click();
  await expect(app.modelTurns).toContainText("300 runs");
  await expect(app.button("Next branch")).toHaveCount(0);

  await openRepeat(app);
  await app.button("Delete all").click();
  await app.button("Delete all for good?").click();
  await app.reload();
  await expect(app.modelTurns).not.toContainText("runs");
});

test("a pasted exchange is repeated with the pasted body", async ({ app, provider }) => {
  const body = '{"model":"test-model",  "seed":9007199254740993,"messages":[{"role":"user","content":"Hello"}]}';
  const answer = { choices: [{ index: 0, message: { role: "assistant", content: "Hi" }, finish_reason: "stop" }] };
  await app.importText(`{"request":${body},"response":${JSON.stringify(answer)}}`);
  await expect(app.modelTurns).toContainText("Hi");
  await app.connect(provider.url);
  await openRepeat(app);
  await start(app, 3);
  await expect(row(app, "No call")).toContainText("3/3");
  expect(provider.requests.map((request) => request.body)).toEqual([body, body, body]);
});

test("the model in the browser takes its runs one at a time", async ({ app }) => {
  test.setTimeout(120_000);
  await runModelFile(app, tinyModel());
  await app.press("Send");
  await openRepeat(app);
  await expect(app.dialog.getByLabel("At a time")).toBeDisabled();
  await start(app, 4);
  await expect(series(app, "Baseline")).toContainText("4 answers.");
});
