import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startModel } from "./programs/model-server";
import { test as base, expect } from "./support/fixtures";
import { OFFICIAL_LOOPS } from "./support/official-loops";

const KEY = "planted-12345";
const BIN = "dist/toolfiddle.js";
const chat = OFFICIAL_LOOPS["openai-chat"];

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async command({}, use) {
    const children = [];
    await use(async (...args) => {
      const child = spawn(process.execPath, [BIN, ...args, "--port", "0"], {
        env: {},
        stdio: ["ignore", "pipe", "inherit"],
      });
      children.push(child);
      const printed = String(await once(child.stdout, "data"));
      const kill = () => child.kill("SIGKILL") && once(child, "exit");
      return { baseUrl: /^Base URL: (\S+)/.exec(printed)[1], page: /\S+#token=\w+/.exec(printed)?.[0], kill };
    });
    for (const child of children) child.kill();
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async file({}, use, { outputDir }) {
    mkdirSync(outputDir, { recursive: true });
    await use(join(outputDir, "traffic.jsonl"));
  },
});

for (const [wire, loop] of Object.entries(OFFICIAL_LOOPS)) {
  test(`the official ${wire} client gets the same through record and, once that is killed, through replay`, async ({
    command,
    file,
    app,
  }) => {
    const model = await startModel(wire);
    const upstream = wire === "openai-chat" ? `${model.origin}/v1` : model.origin;
    const recorder = await command("record", "--upstream", upstream, "--out", file, "--no-open");
    const recorded = await loop(recorder.baseUrl, KEY, "What's the weather in Lima?");
    await recorder.kill();
    expect(JSON.stringify(model.take()[0].headers)).toContain(KEY);
    model.close();
    expect(JSON.stringify(recorded.at(-1))).toContain("hail");
    expect(readFileSync(file, "utf8")).not.toContain(KEY);

    const { baseUrl } = await command("replay", file);
    expect(await loop(baseUrl, "none", "What's the weather in Lima?")).toEqual(recorded);
    await expect(loop(baseUrl, "none", "What's the weather in Oslo?")).rejects.toThrow(
      /No recorded request matches.*Oslo.*Lima/,
    );

    await app.button("Import").click();
    await app.dialog.locator("input[type=file]").setInputFiles(file);
    await expect(app.modelTurns).toHaveText([/recorded.*Lima.*hail/s, /recorded.*hail/s]);
    await expect(app.button("1 conversation")).toBeVisible();
    const fromLink = await command("replay", await app.shareLink());
    expect(await loop(fromLink.baseUrl, "none", "What's the weather in Lima?")).toEqual(recorded);
  });
}

test("exchanges appear in the page as they end, in conversations, with findings", async ({
  command,
  file,
  freshBrowser,
}) => {
  const model = await startModel("openai-chat", [
    [["get_weather", '{"city":7}']],
    [],
    [["get_weather", '{"city":"Oslo"}']],
  ]);
  const recorder = await command("record", "--upstream", `${model.origin}/v1`, "--out", file, "--no-open");
  const app = await freshBrowser(recorder.page);
  const bar = app.page.getByRole("region", { name: "Recording" });
  await expect(bar).toContainText(recorder.baseUrl);
  await chat(recorder.baseUrl, KEY, "First question");
  await expect(app.modelTurns).toHaveCount(2);
  await expect(app.calls).toContainText("Schema failed");
  await expect(app.button("get_weather", app.tools)).toBeVisible();

  await app.reload();
  await chat(recorder.baseUrl, KEY, "Second question");
  await expect(app.calls).toContainText("Oslo");
  await app.button("2 conversations").click();
  await app.dialog.getByRole("button", { name: /First question.*2 exchanges.*1 error/ }).click();
  await expect(app.calls).toContainText("Schema failed");

  // A turn of the user's own makes this a copy, and the recording goes on without it.
  await app.message.fill("Mine");
  await app.writeTurn("By hand");
  await chat(recorder.baseUrl, KEY, "Third question");
  await expect(bar).toContainText("lacks 1 recorded exchange");
  await app.button("Open the recording").click();
  await expect(app.conversation).toContainText("Third question");
  await recorder.kill();
  await expect(bar).toContainText("has ended");
  expect(await app.storedText()).toContain("By hand");
  model.close();

  const before = readFileSync(file, "utf8");
  const again = spawnSync(process.execPath, [
    BIN,
    "record",
    "--upstream",
    model.origin,
    "--out",
    file,
    "--port",
    "0",
    "--no-open",
  ]);
  expect([again.status, String(again.stderr), readFileSync(file, "utf8")]).toEqual([
    2,
    expect.stringContaining("never overwritten"),
    before,
  ]);
});
