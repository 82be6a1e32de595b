import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { answerLine, questionLine } from "@/lib/import/bfcl/lines.testing";
import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame } from "./support/provider";

const PORTS = ["Oslo", "Kiel", "Bodø"];
const QUESTIONS = PORTS.map((port, at) => questionLine(`simple_${at}`, `Book 2 ferry seats to ${port}.`)).join("\r\n");
const ANSWERS = PORTS.map((port, at) => answerLine(`simple_${at}`, `{"port": ["${port}"], "seats": [2]}`)).join("\n");
const NAME = "BFCL_v4_simple.json";

const rows = (app) => app.dialog.getByRole("list", { name: "Cases" }).getByRole("listitem");
const score = (app) => app.dialog.getByRole("region", { name: "Score" });

/** It writes `2.0` for Kiel. */
function answerAll(provider, count = PORTS.length) {
  for (let left = count; left > 0; left--) {
    provider.reply((response, { body }) => {
      const port = PORTS.find((name) => body.includes(name));
      const frame = callFrame(0, "ferry_book", `{"port": "${port}", "seats": ${port === "Kiel" ? "2.0" : "2"}}`);
      response.writeHead(200, { "content-type": "text/event-stream" }).end(frame + CALLS_END);
    });
  }
}

async function drop(app, ...texts) {
  const dataTransfer = await app.page.evaluateHandle(
    ([name, ...contents]) => {
      const transfer = new DataTransfer();
      for (const content of contents) transfer.items.add(new File([content], name));
      return transfer;
    },
    [NAME, ...texts],
  );
  await app.page.locator("body").dispatchEvent("drop", { dataTransfer });
}

test("cases are scored, and a failed one opens with its wire while the list stays", async ({ app, provider }) => {
  await app.connect(provider.url);
  await drop(app, ANSWERS, `\uFEFF${QUESTIONS}`);
  await expect(rows(app)).toHaveCount(3);
  await expect(app.dialog.getByRole("status")).toHaveText(/^3 requests to test-model · about [\d,]+ tokens in$/);
  expect(provider.requests).toEqual([]);

  answerAll(provider);
  await app.dialog.getByLabel("Only the first").fill("2");
  await app.button("Run 2 cases").click();
  await expect(score(app)).toContainText("Passed 1 of 2");
  await app.dialog.getByLabel("Only the first").fill("");
  await app.button("Run 1 more").click();
  await expect(score(app)).toContainText("Passed 2 of 3, 67% (95% interval 21–94%) on test-model.");
  await expect(score(app)).toContainText("Wrong type: 1");
  await app.dialog.getByLabel("List only failures").check();
  await expect(rows(app)).toHaveText([/simple_1.*seats must be an integer, and 2\.0 is a float/]);

  await app.button("Open simple_1").click();
  await expect(app.conversation.getByRole("textbox", { name: "Note" })).toHaveValue(
    /^Expected: ferry_book\(port: "Kiel"; seats: 2\)\nWrong type[^`]* seats must be an integer[^`]*$/,
  );
  expect(await app.responseBytes()).toContain("2.0}");
  expect(provider.requests).toHaveLength(3);
  await app.button("Show cases").click();
  await expect(score(app)).toContainText("Passed 2 of 3");
});

test("the two files can come one after the other, and wrong answers are refused", async ({ app }) => {
  await app.importText(QUESTIONS);
  await expect(app.dialog.getByRole("status")).toContainText("Read 3 BFCL questions");
  await expect(app.dialog.getByRole("textbox")).toHaveValue("");
  const choose = (text) =>
    app.dialog.locator("[type=file]").setInputFiles({ name: NAME, mimeType: "text/plain", buffer: Buffer.from(text) });
  await choose(ANSWERS.replaceAll("simple_", "parallel_"));
  await expect(app.dialog.getByRole("alert")).toContainText("There is no answer for simple_0, simple_1 and simple_2");
  await choose(ANSWERS);
  await expect(rows(app)).toHaveCount(3);

  await drop(app, ANSWERS);
  await expect(app.dialog.getByRole("status")).toContainText("Read 3 BFCL answers");
  await drop(app, QUESTIONS);
  await app.button("Run 3 cases").click();
  await expect(score(app)).toContainText("tells nothing about real ones");
});

test("irrelevance needs no answers, and other categories and files are refused", async ({ app }) => {
  await drop(app, QUESTIONS, "{}");
  await expect(app.page.getByText("is not a BFCL file")).toBeVisible();
  await app.importText(questionLine("multi_turn_base_0"));
  await expect(app.dialog.getByRole("alert")).toContainText("multi_turn_base_0 is a multi-turn case");
  await drop(app, questionLine("irrelevance_0", "Who wrote Hamlet?"));
  await app.button("Open irrelevance_0").click();
  await expect(app.conversation.getByRole("textbox", { name: "Note" })).toHaveValue("Expected: no call.");
});

test("Stop keeps what was scored, and a refusal ends the run", async ({ app, provider }) => {
  await app.connect(provider.url);
  await app.importText(`${QUESTIONS}\n${ANSWERS}`);
  answerAll(provider, 2);
  const held = provider.holdStream(": waiting\n\n");
  await app.button("Run 3 cases").click();
  const response = await held;
  await expect(app.dialog.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "2");
  await app.button("Stop", app.dialog).click();
  await expect.poll(() => response.closed).toBe(true);

  provider.replyJson(401, { error: { message: "Bad key" } });
  await app.button("Run 1 more").click();
  await expect(app.dialog.getByRole("alert")).toContainText("Bad key");
  await expect(score(app)).toContainText("leaves out 1 case");
});

test("the command takes the answers from beside the file", async ({ provider }, testInfo) => {
  const file = testInfo.outputPath(NAME);
  const run = (...flags) =>
    new Promise((resolve) => {
      const args = ["dist/toolfiddle.js", "test", file, "--base-url", provider.url, "--model", "m", ...flags];
      execFile(process.execPath, args, { env: {} }, (error, out, err) => resolve({ code: error?.code, out, err }));
    });
  writeFileSync(file, QUESTIONS);
  expect(await run()).toMatchObject({ code: 2, err: expect.stringMatching(/possible_answer.*no such file/) });

  mkdirSync(testInfo.outputPath("possible_answer"));
  writeFileSync(testInfo.outputPath("possible_answer", NAME), ANSWERS);
  answerAll(provider);
  const { code, out } = await run();
  expect(code).toBe(1);
  expect(out).toContain("FAIL  simple_1\n      Wrong type");
  expect(out).toContain("BFCL simple: 2 of 3, 67% (95% interval 21–94%)");

  await run("--calling", "prompted");
  expect(JSON.parse(provider.requests.at(-1).body).tools).toBeUndefined();
});
