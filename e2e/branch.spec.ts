import { WIRE_IDS } from "@/lib/session/constants";
import { expect, test } from "./support/fixtures";

const differences = (app) =>
  app.dialog
    .locator("tr[data-differs]")
    .evaluateAll((rows) =>
      Object.fromEntries(
        rows.map(({ cells: [label, ...sides] }) => [
          label.firstChild.textContent,
          sides.map((side) => [...side.querySelectorAll("mark")].map((mark) => mark.textContent).join("")),
        ]),
      ),
    );

test("an edited call is a sibling with no answer yet, and the original keeps all of its own", async ({
  app,
  provider,
}) => {
  await app.connect(provider.url);
  await app.press("Run");
  await app.choose(app.button("More for this call"), "Edit the call");
  const box = app.page.getByLabel("Arguments of call 1");
  await expect(box).toBeFocused();
  await box.fill('{"city": "Oslo"}');
  await app.reload();
  await app.button("Use on a new branch").click();
  await expect(app.modelTurns).toHaveCount(1);
  await expect(app.modelTurns).toContainText(/hand-written.*2 \/ 2/);
  await expect(app.conversation).not.toContainText("light rain");

  await app.press("Run");
  const [, call, result] = JSON.parse(provider.requests.at(-1).body).messages;
  expect(call.tool_calls[0].function.arguments).toBe('{"city": "Oslo"}');
  expect(result.tool_call_id).toBe(call.tool_calls[0].id);
  await app.button("Previous branch").click();
  await expect(app.modelTurns.last()).toContainText("Paris");
  expect(await app.responseBytes()).toBe(provider.responses[1]);
});

for (const wire of WIRE_IDS) {
  test(`${wire}: a hand-written turn goes to the model as its own, after a link`, async ({ app, freshBrowser }) => {
    await app.configure({ "Wire format": wire });
    await app.writeTurn("I will check.", [["get_weather", '{"city":"Lima","id":9007199254740993}']]);
    const shared = await freshBrowser(await app.shareLink());
    await expect(shared.modelTurns).toContainText("hand-written");
    await shared.press("Run");
    await expect(shared.modelTurns.last()).toContainText("Lima");
    expect(await shared.requestBody()).toMatch(/I will check\..*9007199254740993/);
    await expect(shared.wire).toContainText("A hand-written turn is sent as the model's own");
  });
}

test("a turn made before the set-up changed says so, and a retry is compared with it", async ({
  app,
  freshBrowser,
}) => {
  await app.press("Send");
  await app.page.getByLabel("System prompt").fill("Be brief.");
  await expect(app.modelTurns).toContainText("earlier system prompt");
  await app.pasteInEditor(
    '{"name":"get_weather","description":"Get the current weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}}}}',
  );
  await expect(app.modelTurns).toContainText("earlier system prompt and tools");
  await app.configure({ "Wire format": "anthropic" });
  await app.press("Retry");
  await expect(app.modelTurns).not.toContainText("earlier");

  await app.button("Share").click();
  await app.dialog.getByLabel("Include the other branches").check();
  const shared = await freshBrowser(await app.link.inputValue());
  await shared.button("Compare branches").click();
  await expect(shared.dialog).toContainText("4 differences");
  expect(await differences(shared)).toEqual({
    Format: ["OpenAIChat", "AnthropicMessages"],
    "System prompt": ["", "Be brief."],
    "Tool get_weather": [expect.stringContaining("fahrenheit"), expect.any(String)],
    unit: ['"celsius"', ""],
  });
  await shared.button("Open the left branch").click();
  await expect(shared.modelTurns).toContainText("1 / 2");
});

test("an edited message and an edited result are compared with what they replaced", async ({ app }) => {
  await app.press("Run");
  await app.button("Edit", app.calls).click();
  await app.page.getByLabel("Result of get_weather").fill('{"temperature": 30, "unit": "celsius"}');
  await app.button("Use on a new branch").click();
  await app.button("Compare branches").click();
  await expect(app.dialog).toContainText("differences");
  expect(await differences(app)).toMatchObject({
    Result: [expect.stringContaining("18"), expect.stringContaining("30")],
  });
  await app.button("Close").click();

  await app.button("Edit").first().click();
  await app.page.getByLabel("Edited text").fill("What's the weather in Rome, in celsius?");
  await app.press("Ask on a new branch");
  await app.button("Compare branches").click();
  await expect(app.dialog).toContainText("differences");
  expect(await differences(app)).toMatchObject({ User: ["Paris", "Rome"], city: ["Paris", "Rome"] });
});

test("a note stays with its turn, and a link opens there", async ({ app, provider, freshBrowser }) => {
  await app.connect(provider.url);
  await app.press("Send");
  await app.press("Retry");
  await app.choose(app.button("More for this turn", app.modelTurns), "Pin a note");
  await expect(app.page.getByLabel("Note", { exact: true })).toBeFocused();
  await app.page.keyboard.type("Look <b>here</b>");
  await app.press("Run");
  for (const city of ["Rome", "Oslo", "Lima", "Cairo", "Quito"]) {
    await app.message.fill(`What's the weather in ${city}?`);
    await app.press("Run");
  }
  expect(provider.requests.at(-1).body).not.toContain("Look");
  await app.reload();
  await app.button("Share").click();
  const option = await app.dialog.getByRole("option", { name: /has a note/ }).getAttribute("value");
  await app.dialog.getByLabel("Open on").selectOption(option);

  const shared = await freshBrowser(await app.link.inputValue());
  const note = shared.page.getByLabel("Note", { exact: true });
  await expect(note).toHaveValue("Look <b>here</b>");
  await expect(note).toBeInViewport();
  await expect(shared.wire).toContainText("1 of 12");
  await shared.choose(shared.button("More for this result").first(), "Share a link to here");
  await expect(shared.dialog.getByLabel("Open on").locator("option:checked")).toContainText("3. Result");
});

test("the loop does not go on under an open edit", async ({ app }) => {
  await app.press("Send");
  await app.button("Edit", app.modelTurns).click();
  await app.press("Run");
  await expect(app.alert).toContainText("An edit is open");
  await app.button("Cancel").click();
  await expect(app.alert).toBeHidden();
  await expect(app.button("Submit result")).toBeVisible();
});
