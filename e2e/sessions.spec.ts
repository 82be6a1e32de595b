import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";
import { Playground } from "./support/playground";
import { callFrame, chatFrame, TEXT_END } from "./support/provider";

const row = (app, title) => app.dialog.getByRole("group", { name: title, exact: true });
const expectStored = (app, text) => expect.poll(() => app.storedText()).toContain(text);

test("a session waiting on a call resumes after a reload, drafts included", async ({ app }) => {
  await app.press("Send");
  const bytes = await app.responseBytes();
  await app.calls.getByRole("textbox").fill('{"half": ');
  await app.message.fill("And tomorrow?");
  await expectStored(app, "And tomorrow?");
  await app.reload();
  await expect(app.phase).toHaveText("Execution");
  await expect(app.calls.getByRole("textbox")).toHaveValue('{"half": ');
  await expect(app.message).toHaveValue("And tomorrow?");
  expect(await app.responseBytes()).toBe(bytes);
});

test("an open edit survives a reload, and a typed result that the mock replaced comes back", async ({ app }) => {
  await app.press("Send");
  await app.calls.getByRole("textbox").fill("Typed by hand");
  await app.button("Use mock").click();
  await app.button("Undo").click();
  await expect(app.calls.getByRole("textbox")).toHaveValue("Typed by hand");
  await app.button("Edit").first().click();
  await app.page.getByLabel("Edited text").fill("Half an edi");
  await expectStored(app, "Half an edi");
  await app.reload();
  await expect(app.page.getByLabel("Edited text")).toHaveValue("Half an edi");
});

test("sessions are renamed, reopened, exported, deleted and imported", async ({ app }) => {
  await app.press("Run");
  await app.openSessions();
  await app.button("New session").click();
  await app.message.fill("A second one");
  await app.openSessions();
  await app.button("Rename", row(app, "Weather example")).click();
  await app.page.keyboard.type("Rainy Paris\n");
  const exported = await app.downloadFrom(app.button("Export", row(app, "Rainy Paris")));
  await row(app, "Rainy Paris").getByRole("button").first().click();
  await expect(app.modelTurns).toHaveCount(2);

  await app.openSessions();
  await app.button("Delete", row(app, "Rainy Paris")).click();
  await app.button("Delete for good").click();
  await expect(app.dialog.getByRole("group")).toHaveCount(1);
  expect(await app.storedText()).not.toContain("light rain");

  await app.button("Import…").click();
  const asNotepadSavesIt = `\uFEFF${JSON.stringify(JSON.parse(exported), null, 2).replaceAll("\n", "\r\n")}`;
  await app.dialog
    .locator("[type=file]")
    .setInputFiles({ name: "s.json", mimeType: "text/plain", buffer: Buffer.from(asNotepadSavesIt) });
  await expect(app.modelTurns.last()).toContainText("light rain");
  await expect(app.page).toHaveTitle("Rainy Paris · Toolfiddle");
});

test("on a slow disk the browser asks before leaving, until the turn is saved", async ({ app }) => {
  await app.press("Send");
  await app.reload();
  const slowDisk = await app.page.evaluateHandle(async () => {
    const request = indexedDB.open("toolfiddle");
    await new Promise((opened) => request.addEventListener("success", opened));
    const store = request.result.transaction(["sessions", "items", "pieces"], "readwrite").objectStore("sessions");
    const disk = { isBusy: true };
    const keepBusy = () => disk.isBusy && store.count().addEventListener("success", keepBusy);
    keepBusy();
    return disk;
  });
  await app.press("Retry");
  await expect(app.page.getByText("Saving…")).toBeVisible();
  expect(await app.asksBeforeLeaving()).toBe(true);
  await slowDisk.evaluate((disk) => Object.assign(disk, { isBusy: false }));
  await app.reload();
  await expect(app.modelTurns).toContainText("2 / 2");
});

test("a reload in mid-stream keeps what had arrived and says so", async ({ app, provider }) => {
  await app.connect(provider.url);
  const start = chatFrame({ content: "Let me look." }) + callFrame(0, "get_weather", '{"city":"Pa');
  provider.holdStream(start);
  await app.button("Send").click();
  await expect(app.calls).toContainText('"Pa');
  await app.reload();
  await expect(app.modelTurns).toContainText("Interrupted");
  expect(await app.responseBytes()).toBe(start);
  await app.press("Retry");
  await app.reload();
  await app.button("Previous branch").click();
  expect(await app.responseBytes()).toBe(start);
});

test("a response of megabytes comes back whole after a reload, and goes with its session", async ({
  app,
  provider,
}) => {
  await app.connect(provider.url);
  const body = Array.from({ length: 30_000 }, (_, n) => chatFrame({ content: `word${n} ` })).join("") + TEXT_END;
  provider.replyStream(body);
  await app.press("Send");
  await expectStored(app, '"kind":"complete"');
  await app.reload();
  await expect(app.modelTurns).toContainText("finish stop");
  await app.button("Bytes").click();
  expect((await app.downloadFrom(app.button("Download the response"))) === body).toBe(true);

  await app.openSessions();
  await app.button("Delete").click();
  await app.button("Delete for good").click();
  await expect.poll(() => app.storedText()).toBe("[[],[],[]]");
});

test("an idle tab follows the other, and two that both change keep both versions", async ({
  app,
  provider,
  origin,
}) => {
  await app.connect(provider.url);
  await expectStored(app, "test-model");
  const second = await new Playground(await app.page.context().newPage()).open(origin);
  await second.message.fill("Typed in the second tab");
  await expect(app.message).toHaveValue("Typed in the second tab");

  const held = provider.holdStream(chatFrame({ content: "Streaming in the first" }));
  await app.button("Send").click();
  await expect(second.modelTurns).toContainText("another tab");
  await second.message.fill("Only in the second tab");
  await expectStored(second, "Only in the second tab");
  (await held).end(chatFrame({ content: " tab" }, "stop"));
  await expect(app.alert).toContainText("Another tab changed this session too");
  await expectStored(app, "(copy)");

  await app.reload();
  await second.reload();
  await expect(app.modelTurns).toContainText("Streaming in the first tab");
  await expect(second.message).toHaveValue("Only in the second tab");
});

test("a full disk is reported, the work can be exported, and saving resumes when there is room", async ({
  app,
  origin,
}) => {
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  const text = randomBytes(20_000).toString("hex");
  await app.message.fill(text);
  await expect(app.alert).toContainText("storage is full");
  await expect(app.page.getByText("Not saved", { exact: true })).toBeVisible();
  expect(await app.downloadFrom(app.button("Export"))).toContain(text);

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await app.button("Save again").click();
  await expect(app.alert).toHaveCount(0);
  await app.reload();
  await expect(app.message).toHaveValue(text);
});

test("a stored session from a newer version is reported and left as it is", async ({ app }) => {
  await app.message.fill("Precious work");
  await expectStored(app, "Precious work");
  await app.page.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const store = (await result(indexedDB.open("toolfiddle")))
      .transaction("sessions", "readwrite")
      .objectStore("sessions");
    const [record] = await result(store.getAll());
    await result(store.put({ ...record, fields: { ...record.fields, title: "From the future", version: 99 } }));
  });
  await expectStored(app, "From the future");
  await app.reload();
  await expect(app.alert).toContainText("format version 99");
  await app.message.fill("New work");
  await app.openSessions();
  expect(await app.downloadFrom(app.button("Export", row(app, "From the future")))).toContain("Precious work");
});

test("a session that version 1 stored opens whole, and goes on being saved", async ({ app }) => {
  const stored = JSON.parse(readFileSync("lib/session/released/version-1-debugger.json", "utf8"));
  await app.message.fill("So that the database exists");
  await expectStored(app, "database exists");
  await app.page.evaluate(async ({ tools, texts, turns, ...fields }) => {
    const done = (target, event) =>
      new Promise((resolve) => target.addEventListener(event, () => resolve(target.result)));
    const writing = (await done(indexedDB.open("toolfiddle", 1), "success")).transaction(
      ["sessions", "items"],
      "readwrite",
    );
    writing
      .objectStore("sessions")
      .put({ id: "old", revision: 4, updatedAt: 1, turnCount: turns.length, opening: "", fields });
    for (const [list, items] of Object.entries({ tools, texts, turns })) {
      for (const [position, item] of items.entries()) writing.objectStore("items").put(item, ["old", list, position]);
    }
    await done(writing, "complete");
    sessionStorage.setItem("toolfiddle.open", "old");
  }, stored);
  await app.reload();
  await app.message.fill("Years later");
  await app.reload();
  await app.openSessions();
  const exported = JSON.parse(await app.downloadFrom(app.button("Export", row(app, stored.title))));
  expect(exported).toEqual({ ...stored, version: 2, drafts: { ...stored.drafts, message: "Years later" } });
});
