import { chooseTab, editorIsReady, type Scene, says } from "./stage";

const call = (id: string): object => ({ id, type: "function", function: { name: "free_bikes", arguments: "{}" } });
export const LACKS_A_RESULT = {
  model: "local-model",
  tools: [{ type: "function", function: { name: "free_bikes", description: "Count the free bikes at the dock." } }],
  messages: [
    { role: "user", content: "Any bikes?" },
    { role: "assistant", content: null, tool_calls: [call("call_a"), call("call_b")] },
    { role: "tool", tool_call_id: "call_a", content: "3" },
    { role: "user", content: "Well?" },
  ],
};

const theModel: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.openSettings();
  await says(app.dialog, "Provider");
  await show(app, "simulated model's settings");
  await app.dialog.getByLabel("Provider").selectOption("custom");
  await show(app, "endpoint's settings");
  await app.dialog.getByLabel("Provider").selectOption("Run in this browser");
  await show(app, "browser model's settings");
};

const theSession: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.press("Run");
  const dialogs = [
    ["share", app.button("Share"), "characters"],
    ["sessions", app.page.getByRole("button", { name: /^Sessions:/ }), "Weather"],
    ["context", app.tools.getByRole("button", { name: /^Next request/ }), "Tools"],
    ["shortcuts", app.button("Keyboard shortcuts"), "Step"],
  ] as const;
  for (const [name, opener, words] of dialogs) {
    await opener.click();
    await says(app.dialog, words);
    await show(app, name);
    await app.button("Close").click();
  }
};

const anotherFormat: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.configure({ "Wire format": "anthropic", Reasoning: "high" });
  await app.press("Send");
  await app.page.getByLabel("System prompt").fill("Be brief.");
  await app.configure({ "Wire format": "gemini" });
  await show(app, "turn from an earlier set-up", "Conversation");
  await app.press("Step");
  await app.button("See what changes").click();
  await says(app.dialog, "signature");
  await show(app, "switch of provider");
  await app.button("Close").click();
  await app.press("Retry");
  await app.button("Compare branches").click();
  await says(app.dialog, "differences");
  await show(app, "compare");
};

const aPaste: Scene = async ({ origin, provider, open, show }) => {
  const app = await open(origin);
  await app.importText("Not a log at all");
  await says(app.dialog.getByRole("alert"), /\w/);
  await show(app, "import that is refused");
  const curl = `curl ${provider.url}/chat/completions -d '${JSON.stringify(LACKS_A_RESULT, null, 2)}'`;
  await app.dialog.getByRole("textbox").fill(curl);
  await app.button("Import", app.dialog).click();
  await says(app.conversation.getByRole("group", { name: "Problems" }), "call_b");
  await show(app, "diagnosed paste", "Conversation");
  await app.button("Fix…").first().click();
  await says(app.dialog, "call_b");
  await show(app, "fix");
  await app.button("Close").click();
  await app.button("Send as it is").click();
  await says(app.dialog, "Allow");
  await show(app, "endpoint to confirm");
  await app.button("Close").click();
  await chooseTab(app.wire, "Request");
  await app.button("Edit and send…").click();
  await editorIsReady(app.dialog);
  await show(app, "request body by hand");
};

export const DIALOG_SCENES = {
  "the model": theModel,
  "the session": theSession,
  "another format": anotherFormat,
  "a paste": aPaste,
};
