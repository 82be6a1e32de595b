import { expect, test } from "./support/fixtures";

const chooseWay = (app, way) => app.conversation.getByLabel("Way of calling").selectOption(way);
const rawText = (app) => app.conversation.getByRole("figure", { name: "What the model wrote" });

test("a prompted call is parsed out of text with the user's delimiters, traced, and answered", async ({
  app,
  freshBrowser,
}) => {
  await chooseWay(app, "prompted");
  await app.conversation.getByText("The prompt that stands in").click();
  await app.conversation.getByLabel("Opening delimiter").fill("<<call");
  await app.conversation.getByLabel("Closing delimiter").fill("call>>");
  await app.press("Send");
  await expect(rawText(app)).toContainText(/^<<call.*get_weather.*call>>$/s);
  await expect(app.calls).toContainText(/from text.*Schema passed/s);
  await app.calls.getByText('"Paris"').click();
  await expect(app.wire).toContainText(/city came in frame/);

  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("light rain");
  const { tools, messages } = JSON.parse(await app.requestBody());
  expect(tools).toBeUndefined();
  expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "user"]);
  expect(messages[3].content).toContain('<tool_response name="get_weather">');

  // The turn keeps the delimiters that it was made with.
  await chooseWay(app, "native");
  const guest = await freshBrowser(await app.shareLink());
  await expect(guest.calls).toContainText("light rain");
});

test("the three ways make branches, which compare side by side", async ({ app }) => {
  await app.press("Send");
  await chooseWay(app, "structured");
  await app.press("Retry");
  await expect(rawText(app)).toContainText('"intent": "get_weather"');
  await app.press("Run");
  await expect(rawText(app).last()).toContainText('"intent": "final_answer"');
  await app.button("Compare branches").click();
  const row = (label) => app.dialog.getByRole("row", { name: new RegExp(`^${label}`) }).first();
  await expect(row("Way of calling")).toContainText(/native.*structured/);
  await expect(row("Request")).toContainText(/"tools".*response_format/s);
  await expect(row("Reply")).toContainText(/tool_calls.*intent/s);
  await expect(row("Tokens")).toContainText(/\d+ in.*\d+ in/);
});
