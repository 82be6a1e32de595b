import { expect, test } from "./support/fixtures";
import { chatFrame } from "./support/provider";
import { LACKS_A_RESULT } from "./support/states/dialogs";
import { editorIsReady } from "./support/states/stage";

const MOST_TABS = 80;

async function press(app, ...keys) {
  for (const key of keys) await app.page.keyboard.press(key);
}

/** "shown", or else the control that has the focus without showing it. */
function focusState(app) {
  return app.page.evaluate(() => {
    const control = document.activeElement;
    if (control === document.body) return "lost";
    const { outlineStyle, backgroundClip } = getComputedStyle(control);
    const hasCaret = control instanceof HTMLTextAreaElement;
    const isLitDivider = control instanceof HTMLHRElement && backgroundClip === "border-box";
    return outlineStyle !== "none" || hasCaret || isLitDivider ? "shown" : control.outerHTML;
  });
}

const showsFocus = (app) => expect.poll(() => focusState(app)).toBe("shown");

/** Every stop on the way has to show the focus. */
async function tabTo(app, target, key = "Tab") {
  await expect(target).toBeAttached();
  for (let count = 0; count < MOST_TABS; count++) {
    if (await target.evaluate((control) => control === document.activeElement)) return;
    await press(app, key);
    await showsFocus(app);
  }
  throw new Error(`${key} never reaches ${target}`);
}

const editorOf = (app) => app.tools.locator(".monaco-editor textarea[aria-label^='Tool definition']");

test("the main journey needs no mouse", async ({ app, freshBrowser }) => {
  await editorIsReady(app.tools);
  await tabTo(app, editorOf(app));
  await press(app, "ArrowDown", "End", "ArrowLeft", "ArrowLeft");
  await app.page.keyboard.type("_now");
  await press(app, "Escape", "Tab");
  await expect(editorOf(app)).not.toBeFocused();

  await tabTo(app, app.message);
  await press(app, "Enter");
  await app.idle();
  await tabTo(app, app.page.getByLabel("Result of get_weather_now"), "Shift+Tab");
  await app.page.keyboard.type('{"conditions": "sleet"}');
  await tabTo(app, app.button("Submit result"));
  await press(app, "Enter");
  await expect(app.phase).toHaveText("Feedback");
  await showsFocus(app);
  await tabTo(app, app.button("Step"), "Shift+Tab");
  await press(app, "Space");
  await expect(app.modelTurns.last()).toContainText("sleet");
  await app.idle();

  await tabTo(app, app.button("city", app.calls));
  await press(app, "Enter");
  await expect(app.wire.getByRole("status")).toContainText("city came in");
  await tabTo(app, app.wire.getByRole("listbox"));
  await press(app, "End");
  await expect(app.frames.last()).toHaveAttribute("aria-selected", "true");
  await tabTo(app, app.wire.getByRole("tab", { name: "Response" }), "Shift+Tab");
  await press(app, "ArrowRight");
  await expect(app.wire.getByRole("figure", { name: "Request body" })).toContainText("get_weather_now");

  await tabTo(app, app.button("Share"), "Shift+Tab");
  await press(app, "Enter");
  await expect(app.link).toHaveValue(/#/);
  await tabTo(app, app.button("Copy", app.dialog));
  await press(app, "Enter", "Escape");
  await expect(app.button("Share")).toBeFocused();

  const guest = await freshBrowser(await app.page.evaluate(() => navigator.clipboard.readText()));
  await expect(guest.modelTurns.last()).toContainText("sleet");
  await editorIsReady(guest.tools);
  await tabTo(guest, guest.message);
  await guest.page.keyboard.type("What's the weather in Oslo?");
  await tabTo(guest, guest.button("Run"), "Shift+Tab");
  await press(guest, "Enter");
  await expect(guest.modelTurns.last()).toContainText(/Oslo.*light rain/);
});

test("the focus is handed on when its control goes", async ({ app }) => {
  const use = async (name) => {
    await app.button(name).press("Enter");
    await expect(app.button(name)).toHaveCount(0);
    await showsFocus(app);
  };
  await editorIsReady(app.tools);
  await use("Preview the request");
  await use("Delete tool");
  await use("Undo");
  await app.importText(JSON.stringify(LACKS_A_RESULT));
  await app.button("Fix…").first().press("Enter");
  await use("Apply on a new branch");
  await expect(app.button("Fix…")).toHaveCount(0);
  await showsFocus(app);

  // One dialog leads to another, whose opener is then gone.
  await app.page.getByRole("button", { name: /^Sessions:/ }).press("Enter");
  await use("Import…");
  await use("Close");
});

test("? lists the shortcuts, and each of them works", async ({ app, provider }) => {
  await app.connect(provider.url);
  await editorIsReady(app.tools);
  const result = app.page.getByLabel("Result of get_weather");
  const divider = app.page.getByLabel("Resize Tools");
  const selectedFrame = app.wire.getByRole("option", { selected: true });

  // In the order of a conversation. Each is given the keys that the list shows for it.
  const trials = {
    async "Show this list, unless you are typing"([key]) {
      await app.message.press(key);
      await expect(app.message).toHaveValue(/\?.*\?/);
      await expect(app.dialog).toHaveCount(0);
    },
    async "Break a line in the message"(keys) {
      await app.message.press(keys.join("+"));
      await expect(app.message).toHaveValue(/\n/);
    },
    async "Send, from the message"([key]) {
      await app.message.fill("What's the weather in Rome?");
      await app.message.press(key);
      await expect(app.calls).toContainText("Rome");
    },
    async "Submit a result or an edit"(keys) {
      await result.fill("Sunny");
      await result.press(keys.join("+"));
      await expect(app.phase).toHaveText("Feedback");
    },
    async Step(keys) {
      await editorOf(app).press(keys.join("+"));
      await expect(app.modelTurns.last()).toContainText(/Sunny.*finish stop/s);
    },
    async "Send the message"(keys) {
      await app.message.fill("What's the weather in Oslo?");
      await editorOf(app).press(keys.join("+"));
      await expect(app.calls.last()).toContainText("Oslo");
    },
    async Run(keys) {
      await editorOf(app).press(keys.join("+"));
      await expect(app.modelTurns.last()).toContainText(/light rain.*finish stop/s);
    },
    async "Go through frames or tokens"([up, down, home, end]) {
      await app.wire.getByRole("listbox").press(end);
      await expect(selectedFrame).toContainText("[DONE]");
      await press(app, home, down, down, up);
      await expect(selectedFrame).toContainText(/^ *2 /);
    },
    async "Switch tabs, scrub, or resize a pane"([left, right]) {
      await app.wire.getByLabel("Frames received").press(left);
      await expect(app.conversation).toContainText("What a client knew");
      await app.wire.getByRole("tab", { name: "Response" }).press(right);
      await expect(app.wire.getByRole("tab", { selected: true })).toHaveText("Request");
      await divider.press(right);
      await expect(divider).toHaveAttribute("aria-valuenow", "28");
    },
    async "Stop, or close a dialog"([key]) {
      provider.holdStream(chatFrame({ content: "Let me" }));
      await app.message.fill("And in Lima?");
      await app.message.press("Enter");
      await expect(app.modelTurns.last()).toContainText("Let me");
      await press(app, key);
      await expect(app.modelTurns.last()).toContainText("Stopped");
    },
    async "Suggest keywords"(keys) {
      await editorOf(app).press("End");
      await press(app, "Enter", keys.join("+"));
      await expect(app.page.locator(".suggest-widget.visible")).toContainText("strict");
      await press(app, "Escape");
    },
    async "Move on"(keys) {
      await editorOf(app).press("Space");
      await press(app, "Tab");
      await expect(editorOf(app)).toBeFocused();
      await press(app, ...keys);
      await expect(editorOf(app)).not.toBeFocused();
    },
    async Find(keys) {
      await editorOf(app).press(keys.join("+"));
      await expect(app.tools.locator(".find-widget.visible")).toBeVisible();
    },
  };

  await press(app, "?");
  await expect(app.dialog).toContainText("Keyboard shortcuts");
  const listed = await app.dialog
    .locator("dt")
    .evaluateAll((terms) =>
      terms.map((term) => [term.textContent, [...term.nextElementSibling.children].map((key) => key.textContent)]),
    );
  await press(app, "Escape");
  await expect(app.dialog).toHaveCount(0);

  const names = { Ctrl: "Control", "⌘": "Meta", "⌥": "Alt", Esc: "Escape" };
  const arrows = { "↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight" };
  const keysOf = Object.fromEntries(listed);
  expect(Object.keys(trials).sort()).toEqual(Object.keys(keysOf).sort());
  for (const [action, trial] of Object.entries(trials)) {
    await test.step(action, () => trial(keysOf[action].map((key) => names[key] ?? arrows[key] ?? key)));
    await app.idle();
  }
});
