import { WIRE_IDS } from "@/lib/session/constants";
import { expect, test } from "./support/fixtures";
import { linkWith } from "./support/sessions";

const box = (app) => app.page.getByLabel(/^Result of/);
const lastResult = (provider) => JSON.parse(provider.requests.at(-1).body).messages.at(-1).content;

test("each outcome of Fail goes to the model as it was shown", async ({ origin, freshBrowser, provider }) => {
  const app = await freshBrowser(linkWith(origin));
  await app.connect(provider.url);
  const outcomes = {
    "No matches": /^{"results":\[\]}$/,
    "Coded error": /^{"error":{"code":"\w+"}}$/,
    "Error that says what to do": /Call search_docs again/,
    Timeout: /did not answer within/,
    "Malformed output": /^{"results":.*<html>/,
    "Huge result": /"Record 2500"/,
  };
  await app.press("Send");
  for (const [outcome, text] of Object.entries(outcomes)) {
    await app.choose(app.button("Fail"), outcome);
    await expect(box(app)).not.toBeEmpty();
    await app.press("Submit result");
    await app.press("Step");
    expect(lastResult(provider)).toMatch(text);
    if (outcome === "Huge result") await expect(app.calls.locator("[data-rule='result/oversized']")).toBeVisible();
    else await app.press("Retry", app.modelTurns.first());
  }
});

const IMAGE_ON_WIRE = {
  "openai-chat": (body) => body.messages.at(-1).content[1].image_url.url.replace("data:image/png;base64,", ""),
  "openai-responses": (body) => body.input.at(-1).output[1].image_url.replace("data:image/png;base64,", ""),
  anthropic: (body) => body.messages.at(-1).content[0].content[1].source.data,
  gemini: (body) => body.contents.at(-1).parts[0].functionResponse.parts[0].inlineData.data,
};

for (const wire of WIRE_IDS) {
  test(`${wire}: a result's image is sent byte for byte, after a reload and a link`, async ({ app, freshBrowser }) => {
    await app.configure({ "Wire format": wire });
    await app.press("Send");
    const buffer = await app.page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 40 } });
    await box(app).fill("The map");
    await app.calls.locator("[type=file]").setInputFiles({ name: "map.png", mimeType: "image/png", buffer });
    await expect(app.calls.getByRole("img")).toBeVisible();
    await app.reload();
    await app.press("Submit result");
    const shared = await freshBrowser(await app.shareLink());
    await expect(shared.calls.getByRole("img")).toHaveJSProperty("naturalWidth", 60);
    await shared.press("Step");
    expect(IMAGE_ON_WIRE[wire](JSON.parse(await shared.requestBody()))).toBe(buffer.toString("base64"));
  });
}

test("a file that is no usable image is refused, and the text stays", async ({ app }) => {
  await app.press("Send");
  await box(app).fill("kept");
  for (const [name, mimeType, size, cause] of [
    ["a.svg", "image/svg+xml", 10, "is not a PNG"],
    ["b.png", "image/png", 10, "cannot be read as an image"],
    ["c.png", "image/png", 5_000_001, "over the limit of 5 MB"],
  ]) {
    await app.calls.locator("[type=file]").setInputFiles({ name, mimeType, buffer: Buffer.alloc(size) });
    await expect(app.alert).toContainText(cause);
  }
  await expect(box(app)).toHaveValue("kept");
});

test("a hand-written result becomes a case, and a real call a row of the contract", async ({ app }) => {
  await app.press("Send");
  await box(app).fill("Hail");
  await app.press("Submit result");
  await app.button("Save as a case").click();
  await app.press("Retry");
  await app.press("Run");
  await expect(app.calls).toContainText(/mockedcase 1.*Hail/);
  await app.message.fill("What's the weather in Rome?");
  await app.press("Run");
  await expect(app.calls.last()).toContainText("light rain");

  await app.choose(app.button("More for this call").last(), "Add to the contract");
  await expect(app.tools.getByRole("textbox", { name: /payload/i })).toHaveValue(/Rome/);
});
