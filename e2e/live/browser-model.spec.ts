import { runModelFile, tokenPanel, tokenRows } from "../support/browser-model";
import { expect, test } from "../support/fixtures";

const { TOOLFIDDLE_GGUF: file, TOOLFIDDLE_BASE_URL: baseUrl } = process.env;
const TURN = { timeout: 600_000 };

test.describe.configure({ mode: "default", timeout: 1_500_000 });
test.skip(!file && Boolean(baseUrl), "TOOLFIDDLE_GGUF is not set.");

for (const way of ["native", "prompted", "structured"]) {
  test(`a model in the browser predicts a ${way} call, reads its result and answers`, async ({ app }) => {
    if (!file) throw new Error("Set TOOLFIDDLE_GGUF to a model file. See docs/testing.md.");
    const move = async (button) => {
      await app.button(button).click();
      await expect(app.conversation).toHaveAttribute("aria-busy", "false", TURN);
    };
    await runModelFile(app, file);
    await app.page.getByLabel("Way of calling").selectOption(way);
    await app.configure({ "Tool choice": "required", "Parallel calls": "one at a time", "Token limit": "100" });
    await app.button("Tokens").click();
    await move("Send");
    console.log(await app.wire.innerText().then((text) => text.replace(/\s+/g, " ").slice(0, 600)));
    await expect(app.calls).toHaveAccessibleName("Call get_weather");
    await expect(app.calls).toContainText("Schema passed");
    await expect(tokenPanel(app, "Predicted text")).toContainText("get_weather");
    await expect(tokenPanel(app, "Parsed from it")).toContainText("Paris");
    await expect(app.wire).toContainText(/\d+ tokens, each with its probability/);
    await expect(tokenRows(app).last()).toContainText(/<.+>.*%/);
    await app.page.screenshot({ path: test.info().outputPath("call.png") });

    await app.calls.getByRole("textbox").fill('{"temperature": 23, "unit": "celsius", "conditions": "thunderstorms"}');
    await app.button("Submit result").click();
    await app.configure({ "Tool choice": "none" });
    await move("Step");
    console.log((await app.modelTurns.allInnerTexts()).join("\n---\n").replace(/\n+/g, " "));
    await expect(app.modelTurns.last()).toContainText(/23 ?(°|degrees|celsius)|thunderstorm/i);
    await expect(app.conversation).toContainText("the loop is done");
  });
}
