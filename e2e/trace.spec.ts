import { WIRE_IDS } from "@/lib/session/constants";
import { expect, test } from "./support/fixtures";
import { CALLS_END, callFrame, chatFrame, TEXT_END } from "./support/provider";
import { linkWith } from "./support/sessions";

const piece = (text: string) => chatFrame({ tool_calls: [{ index: 0, function: { arguments: text } }] });
const PIECES = ['{"city":"Pa', 'ris","un', 'it":"cel', 'sius"}'];
const STREAM = [
  chatFrame({ content: "Let me " }),
  chatFrame({ content: "look." }),
  callFrame(0, "get_weather", ""),
  ...PIECES.map(piece),
];

const litSchema = (app) =>
  app.tools.locator(".monaco-editor").evaluate((editor) => {
    const tops = (selector) =>
      [...editor.querySelectorAll(selector)].map((part) => Math.round(part.getBoundingClientRect().top));
    const lit = new Set(tops(".traced-schema"));
    const lines = [...editor.querySelectorAll(".view-line")].filter((line) =>
      lit.has(Math.round(line.getBoundingClientRect().top)),
    );
    return lines.map((line) => line.textContent.replace(/\s/g, "")).join("");
  });

test("an argument lights up its frames and its schema, and a frame what it added", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(STREAM.join("") + CALLS_END);
  await app.press("Send");
  await app.tools.getByRole("tab", { name: "Mock" }).click();
  await app.button("unit", app.calls).click();
  await expect(app.wire.getByRole("status")).toHaveText("unit came in frames 6 to 7.");
  await expect(app.frames.locator("mark")).toHaveText(['\\"cel', 'sius\\"']);
  await expect.poll(() => litSchema(app)).toBe('"unit":{"type":"string","enum":["celsius","fahrenheit"]}');
  await app.button("Copy these 2 frames").click();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(STREAM[5] + STREAM[6]);

  await app.frames.nth(1).click();
  await expect(app.modelTurns.locator("mark")).toHaveText("look.");
  await expect.poll(() => litSchema(app)).toBe("");
  await app.page.keyboard.press("ArrowDown");
  await expect(app.modelTurns.locator("[data-lit]")).toHaveText("get_weather");
  await app.frames.nth(4).click();
  await expect(app.modelTurns.locator("mark")).toHaveText('ris","un');
  await app.frames.nth(7).click();
  await expect(app.modelTurns.locator("[data-lit]")).toContainText("finish tool_calls");
});

test("a nested value is traced through $ref", async ({ origin, freshBrowser, provider }) => {
  const Stop = { type: "object", properties: { city: { type: "string" }, nights: { type: "integer" } } };
  const parameters = {
    type: "object",
    properties: { stops: { type: "array", items: { $ref: "#/$defs/Stop" } } },
    $defs: { Stop },
  };
  const app = await freshBrowser(linkWith(origin, { definition: { name: "plan", parameters } }));
  await app.connect(provider.url);
  provider.replyStream(callFrame(0, "plan", '{"stops":[{"city":"Oslo",') + piece('"nights":42}]}') + CALLS_END);
  await app.press("Send");
  await app.calls.getByRole("definition").getByText("42").click();
  await expect(app.wire.getByRole("status")).toHaveText("stops.0.nights came in frame 2.");
  await expect.poll(() => litSchema(app)).toBe('"nights":{"type":"integer"}');
});

for (const wire of WIRE_IDS) {
  test(`${wire}: a value is pointed out in the bytes, streamed or whole`, async ({ app }) => {
    await app.configure({ "Wire format": wire });
    await app.press("Send");
    for (const stream of [true, false]) {
      if (!stream) await app.configure({ "Stream the response": false });
      if (!stream) await app.press("Retry");
      await app.button("city", app.calls).click();
      const marks = stream ? app.frames : app.wire.getByRole("figure", { name: "Selected frame" });
      await expect
        .poll(async () => (await marks.locator("mark").allTextContents()).join(""))
        .toMatch(/^\\?"Paris\\?"$/);
    }
  });
}

test("in a link, the scrubber shows what a client knew after each frame", async ({ app, provider, freshBrowser }) => {
  await app.connect(provider.url);
  provider.replyStream(STREAM.join("") + CALLS_END);
  await app.press("Send");
  const shared = await freshBrowser(await app.shareLink());
  const slider = shared.wire.getByRole("slider", { name: "Frames received" });
  await slider.fill("1");
  await expect(shared.modelTurns).toContainText("Let me");
  await expect(shared.modelTurns).not.toContainText("look");
  await expect(shared.calls).toHaveCount(0);
  await slider.fill("3");
  await shared.button("One frame on").click();
  await expect(shared.calls).toHaveText('get_weathercall_0{"city":"Pa');
  await expect(shared.modelTurns).not.toContainText("finish");
  await shared.button("Assembled").click();
  await expect(shared.wire.getByRole("figure")).toContainText('"arguments": "{\\"city\\":\\"Pa"');
  expect(await shared.responseBytes()).toBe(STREAM.slice(0, 4).join(""));
  await shared.button("Show the whole turn").click();
  await expect(shared.calls).toContainText("Schema passed");
  expect(provider.requests).toHaveLength(1);
});

test("a replay keeps the recorded pace, and can be paused", async ({ app, provider }) => {
  await app.page.clock.install();
  await app.connect(provider.url);
  const held = provider.holdStream(chatFrame({ content: "Early. " }));
  await app.button("Send").click();
  await expect(app.modelTurns).toContainText("Early.");
  await app.page.waitForTimeout(1000);
  (await held).end(chatFrame({ content: "Late." }) + TEXT_END);
  await app.idle();
  await expect(app.frames).toHaveCount(4);
  const [early, late] = (await app.frames.allTextContents()).map((row) => Number(/(\d+)ms/.exec(row)[1]));

  await app.page.clock.pauseAt(Date.now() + 60_000);
  await app.button("Replay at the recorded pace").click();
  await app.page.clock.runFor(early + 100);
  await expect(app.modelTurns).toContainText("after frame 1");
  await app.button("Pause").click();
  await app.page.clock.runFor(late);
  await app.button("Replay at the recorded pace").click();
  await app.page.clock.runFor(late - early - 100);
  await expect(app.modelTurns).not.toContainText("Late.");
  await app.page.clock.runFor(2000);
  await expect(app.modelTurns).toContainText("Early. Late.");
  await expect(app.button("Pause")).toBeHidden();
});

test("frames are searched, also for a word that they split, and copied exactly", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(STREAM.join("") + CALLS_END);
  await app.press("Send");
  const copied = () => app.page.evaluate(() => navigator.clipboard.readText());
  await app.wire.getByRole("searchbox").fill("paris");
  await expect(app.wire.getByRole("status")).toHaveText("Found in 2 of 9 frames.");
  await app.button("Copy these 2 frames").click();
  expect(await copied()).toBe(STREAM[3] + STREAM[4]);
  await app.wire.getByRole("searchbox").fill("");
  await app.button("Copy all frames").click();
  expect(await copied()).toBe(STREAM.join("") + CALLS_END);
});

test("a request can show only what is new", async ({ app }) => {
  await app.press("Run");
  await app.wire.getByRole("tab", { name: "Request" }).click();
  await app.button("Only new").click();
  const news = async () =>
    JSON.parse(await app.wire.getByRole("figure", { name: "New in this request" }).textContent());
  expect(await news()).toEqual({
    messages: [expect.objectContaining({ role: "assistant" }), expect.objectContaining({ role: "tool" })],
  });
  await expect(app.wire).toContainText("the first item of messages");
  await app.configure({ Temperature: "0.5" });
  await app.press("Retry", app.modelTurns.last());
  expect(Object.keys(await news()).sort()).toEqual(["messages", "temperature"]);
  await app.button("Earlier exchange").click();
  await expect(app.wire).toContainText("all of it is new");
});
