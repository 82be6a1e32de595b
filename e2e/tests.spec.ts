import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { encodeLink } from "@/lib/session/link/link";
import { sessionWith } from "@/lib/trials/expect/expect.testing";
import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame } from "./support/provider";

const scores = (app) => app.dialog.getByRole("definition");
const testsBar = (app) => app.conversation.getByRole("button", { name: /^Tests/ });

async function command(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, ["dist/toolfiddle.js", "test", "--json", ...args]);
  return JSON.parse(stdout);
}

test("one click makes a test, which fails after a change, opens its run, and passes once edited", async ({ app }) => {
  await app.press("Send");
  await app.button("Make a test").click();
  await expect(app.dialog.getByLabel("Expected city")).toHaveValue('"Paris"');
  await app.dialog.getByLabel("Finish the loop on mocks").check();
  await app.dialog.getByLabel("The answer contains").fill("light rain");
  await app.button("Run the tests").click();
  await expect(scores(app)).toHaveText(["1 of 1", "1 of 1", "1 of 1", "1 of 1"], { timeout: 20_000 });
  await expect(app.dialog).toContainText("tells nothing about real ones");

  await app.dialog.getByRole("button", { name: /Expects/ }).click();
  await app.dialog.getByLabel("Expected city").fill("Rome");
  await expect(app.dialog).toContainText("This is not JSON");
  await app.dialog.getByLabel("Expected city").fill('"Rome"');
  await app.button("Run the tests").click();
  await expect(scores(app)).toHaveText(["1 of 1", "1 of 1", "0 of 1", "1 of 1"], { timeout: 20_000 });
  await expect(app.dialog).toContainText('Expected city of get_weather to be "Rome", and got "Paris".');
  await app.button("Open as a branch").click();
  await expect(app.modelTurns).toHaveCount(2);
  await expect(app.modelTurns.first()).toContainText("2 / 2");
  expect(await app.requestBody()).toContain("weather in Paris");

  await expect(testsBar(app)).toContainText("1 failed");
  await testsBar(app).click();
  await app.dialog.getByRole("button", { name: /Expects/ }).click();
  await app.dialog.getByLabel("Expectation of city").selectOption("one-of");
  await expect(app.dialog.getByLabel("Expected city")).toHaveValue('["Rome"]');
  await app.dialog.getByLabel("Expected city").fill('["Rome", "Paris"]');
  await app.button("Run the tests").click();
  await expect(app.dialog.getByRole("img", { name: "Passed" })).toBeVisible({ timeout: 20_000 });
});

test("a test survives a reload, and reaches the command by file and by link from another branch", async ({ app }, {
  outputDir,
}) => {
  await app.press("Send");
  await app.press("Run");
  await app.button("Make a test").last().click();
  await expect(app.dialog.getByRole("figure", { name: "Command" })).toContainText(
    "toolfiddle test Weather-example.toolfiddle.json",
  );
  mkdirSync(outputDir, { recursive: true });
  const file = join(outputDir, "tests.json");
  writeFileSync(file, await app.downloadFrom(app.button("Download the file")));
  await app.button("Close").click();
  await app.press("Retry", app.modelTurns.first());
  await app.reload();
  await expect(testsBar(app)).toContainText("1 to run");
  await app.button("Share").click();
  await expect(app.dialog).toContainText("1 test, with 2 turns that only tests need");
  expect(await command(file, await app.link.inputValue())).toMatchObject({ passed: 2, failed: 0 });
});

test("calls and arguments can be added and removed, and a deleted test comes back", async ({ app }) => {
  await app.press("Send");
  await app.button("Make a test").click();
  await app.button("Remove the call").click();
  await expect(app.dialog).toContainText("Expects no call");
  await app.choose(app.button("Expect a call"), "get_weather");
  await app.choose(app.button("Add an argument"), "unit");
  await expect(app.dialog.getByLabel("Expectation of unit")).toHaveValue("present");
  await app.button("Delete the test").click();
  await app.button("Close").click();
  await expect(testsBar(app)).toBeHidden();
  await app.button("Undo").click();
  await expect(testsBar(app)).toContainText("1 to run");
});

test("a link's endpoint is confirmed first, a rate limit is waited out, and a refusal is not scored", async ({
  app,
  provider,
  origin,
}) => {
  const connection = {
    kind: "endpoint",
    wire: "openai-chat",
    provider: "custom",
    baseUrl: provider.url,
    model: "m",
    headerNames: [],
  };
  await app.importText(encodeLink(sessionWith([{}], { connection }), origin));
  await testsBar(app).click();
  await expect(app.dialog.getByRole("figure", { name: "Command" })).toContainText("--base-url URL");
  await app.dialog.getByLabel("Runs of each").selectOption("5");
  provider.replyJson(429, { error: { message: "Slow down" } }, { "retry-after": "2" });
  provider.replyStream(callFrame(0, "get_weather", '{"city":"Paris","unit":"kelvin"}') + CALLS_END);
  await app.button("Run the tests").click();
  await expect(app.dialog).toContainText(provider.url);
  expect(provider.contacts).toBe(0);
  await app.button("Allow and continue").click();
  await expect(app.dialog.getByRole("timer")).toContainText("429");
  await expect(scores(app)).toHaveText(["5 of 5", "4 of 5", "4 of 5", "not scored"], { timeout: 20_000 });

  await app.dialog.getByLabel("Runs of each").selectOption("1");
  provider.replyJson(401, { error: { message: "No key" } });
  await app.button("Run the tests").click();
  await expect(app.alert).toContainText("The provider answered 401");
  await expect(app.dialog.getByRole("img", { name: "No result" })).toBeVisible();

  const held = provider.holdStream("\n");
  await app.button("Run the tests").click();
  await held;
  await app.button("Stop", app.dialog).click();
  await expect(app.button("Run the tests")).toBeVisible();
  await expect(scores(app)).toHaveCount(0);
});
