import { TEXT_END } from "../provider";
import { tokenFrame } from "../token-frame";
import { chooseTab, type Scene, says } from "./stage";

const CALL = ["<tool_call>", "\n", '{"', "name", '":', ' "', "get", "_weather", '",', ' "', "arguments", '":'];
const ARGUMENTS = [' {"', "city", '":', ' "', "Oslo", '"}}', "\n", "</tool_call>"];

const theResponse: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await show(app, "empty Wire", "Wire");
  await app.press("Send");
  await app.wire.getByLabel("Frames received").fill("5");
  await says(app.conversation, "What a client knew");
  await show(app, "scrubbed stream", "Wire");
  await app.button("Show the whole turn").click();
  const views = { Tokens: "not a language model", Assembled: "choices", Bytes: "data:", "AI SDK": "No differences" };
  for (const [view, words] of Object.entries(views)) {
    await app.button(view, app.wire).click();
    await says(app.wire, words);
    await show(app, `response as ${view}`, "Wire");
  }
};

const theRequest: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.press("Run");
  await chooseTab(app.wire, "Request");
  for (const view of ["Formatted", "Only new", "Exact"]) {
    await app.button(view, app.wire).click();
    await says(app.wire, "light rain");
    await show(app, `request as ${view}`, "Wire");
  }
  await chooseTab(app.wire, "Code");
  await says(app.wire.getByRole("figure", { name: "Exported code" }), "get_weather");
  await show(app, "code", "Wire");
  await chooseTab(app.wire, "Prompt");
  await says(app.wire, "<|im_start|>");
  await show(app, "prompt", "Wire");
  await app.button("Change the template").click();
  await says(app.dialog, "Chat template");
  await show(app, "template chooser");
  await app.button("Paste or edit").click();
  await show(app, "template editor");
};

const tokens: Scene = async ({ origin, provider, open, show }) => {
  const app = await open(origin);
  await app.connect(provider.url);
  await app.page.getByLabel("Way of calling").selectOption("prompted");
  provider.replyStream([...CALL, ...ARGUMENTS].map((token) => tokenFrame(token)).join("") + TEXT_END);
  await app.press("Send");
  await app.button("Tokens").click();
  await app.wire.getByRole("option", { name: /Oslo/ }).click();
  await show(app, "token probabilities", "Wire");
};

export const WIRE_SCENES = { "the response": theResponse, "the request": theRequest, tokens };
