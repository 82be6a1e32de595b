import { writeFileSync } from "node:fs";
import { emptySession } from "@/lib/session/create";
import { MAX_BYTES, MAX_TOOLS } from "@/lib/session/limits";
import {
  linkOf,
  linkOfZeros,
  linkWithInstruction,
  nested,
  sessionWithTools,
  toolList,
  yamlOfAliases,
} from "./robustness/large-inputs";
import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame } from "./support/provider";

async function chooseFile(app, content) {
  const path = test.info().outputPath("chosen.json");
  writeFileSync(path, content);
  await app.dialog.locator("input[type=file]").setInputFiles(path);
}

function sessionFileOf(bytes) {
  const text = JSON.stringify({ ...emptySession(), title: "Large", texts: ["PADDING"] });
  return text.replace("PADDING", "x".repeat(bytes - text.length + "PADDING".length));
}

const deepRequest = (depth) => `{"messages":[{"role":"user","content":"Deep"}],"x":${nested(depth - 1)}}`;

async function expectWorkKept(app) {
  await app.reload();
  await expect(app.message).toHaveValue("Precious work");
}

test.beforeEach(({ app }) => app.message.fill("Precious work"));

test("Import names the limit that a file is past, and takes one that is at it", async ({ app }) => {
  test.slow();
  await app.button("Import").click();
  for (const [content, limit] of [
    [sessionFileOf(MAX_BYTES + 1), "100 MB"],
    [deepRequest(501), "500 levels"],
    [JSON.stringify(sessionWithTools(MAX_TOOLS + 1)), "10,000 tools"],
    [yamlOfAliases(30), "50 MB"],
    // The session has one already.
    [JSON.stringify(toolList(MAX_TOOLS)), "10,000 tools"],
  ]) {
    await chooseFile(app, content);
    await expect(app.dialog.getByRole("alert")).toContainText(limit, { timeout: 30_000 });
  }
  await expectWorkKept(app);
  for (const [content, shown] of [
    [JSON.stringify(toolList(MAX_TOOLS - 1)), "Added 9,999 tools"],
    [deepRequest(500), "Deep"],
    [sessionFileOf(MAX_BYTES), "Large"],
  ]) {
    await app.button("Import").click();
    await chooseFile(app, content);
    await expect(app.page.getByText(shown).first()).toBeVisible({ timeout: 30_000 });
    await expect(app.alert).toHaveCount(0);
  }
});

test("a short link that would inflate enormously is refused, and the open session stays", async ({ app, origin }) => {
  for (const link of [
    linkOfZeros(1000),
    linkWithInstruction(["#join", [1e12, "x"]]),
    linkWithInstruction(["#numbers", 4e9]),
    linkOf({ ...emptySession(), texts: Array(10_000).fill("x".repeat(1_000_000)) }),
  ]) {
    await app.page.goto(`${origin}/${link}`);
    await expect(app.alert).toContainText("over the limit of 100 MB", { timeout: 30_000 });
    await app.button("Dismiss").click();
  }
  await expectWorkKept(app);
});

test("a response past a limit names it, and what came before is kept", async ({ app, provider }) => {
  test.slow();
  await app.connect(provider.url);
  provider.replyStream(callFrame(0, "get_weather", `{"city":${nested(500)}}`) + CALLS_END);
  await app.press("Send");
  await expect(app.calls).toContainText("500 levels");

  provider.replyStream(`${chatFrame({ content: "Deep start" })}data: {"x":${nested(500)}}\n\n`);
  await app.press("Retry");
  await expect(app.modelTurns).toContainText(/Deep start.*500 levels/s);

  provider.replyStream(chatFrame({ content: "Long start" }).padEnd(MAX_BYTES + 1, `: ${"x".repeat(99_996)}\n\n`));
  await app.press("Retry", app.modelTurns.first());
  await expect(app.modelTurns).toContainText(/Long start.*limit of 100 MB/s);
});

test("Run pauses after 20 model turns, and goes on when it is pressed again", async ({ app, provider }) => {
  test.slow();
  await app.connect(provider.url);
  for (let turn = 0; turn < 20; turn++)
    provider.replyStream(callFrame(0, "get_weather", `{"city":"No. ${turn}"}`) + CALLS_END);
  await app.press("Run");
  await expect(app.conversation).toContainText("20 model turns");
  expect(provider.requests).toHaveLength(20);
  await app.press("Run");
  expect(provider.requests).toHaveLength(21);
});
