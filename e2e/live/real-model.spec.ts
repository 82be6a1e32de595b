import { launch } from "../support/command";
import { expect, test } from "../support/fixtures";

const {
  TOOLFIDDLE_BASE_URL: baseUrl,
  TOOLFIDDLE_MODEL: model,
  TOOLFIDDLE_WIRE: wire,
  TOOLFIDDLE_API_KEY: key,
} = process.env;

test.skip(!baseUrl && Boolean(process.env.TOOLFIDDLE_GGUF), "TOOLFIDDLE_BASE_URL is not set.");

test("a real model makes a call, reads its result and answers", async ({ freshBrowser }) => {
  test.setTimeout(300_000);
  if (!baseUrl || !model) throw new Error("Set TOOLFIDDLE_BASE_URL and TOOLFIDDLE_MODEL. See docs/testing.md.");
  const args = ["--base-url", baseUrl, "--model", model, ...(wire ? ["--wire", wire] : [])];
  const command = await launch(args, key ? { TOOLFIDDLE_API_KEY: key } : {});
  try {
    const app = await freshBrowser(command.url);
    // A weak model needs the push, and no model can answer while it lasts.
    await app.configure({ "Tool choice": "required", "Parallel calls": "one at a time" });
    await app.press("Send");
    await expect(app.calls).toHaveAccessibleName("Call get_weather");
    await expect(app.calls).toContainText("Paris");
    await expect(app.calls).toContainText("Schema passed");

    await app.calls.getByRole("textbox").fill('{"temperature": 23, "unit": "celsius", "conditions": "thunderstorms"}');
    await app.button("Submit result").click();
    await app.configure({ "Tool choice": "none" });
    await app.press("Step");
    await expect(app.modelTurns.last()).toContainText(/23 ?(°|degrees|celsius)|thunderstorm/i);
    await expect(app.conversation).toContainText("the loop is done");
    console.log((await app.modelTurns.allInnerTexts()).join("\n---\n").replace(/\n+/g, "\n"));
    await app.page.screenshot({ path: test.info().outputPath("answered.png") });
  } finally {
    await command.stop();
  }
});
