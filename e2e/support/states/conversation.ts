import { startModel } from "../../programs/model-server";
import { launch } from "../command";
import { OFFICIAL_LOOPS } from "../official-loops";
import { callFrame, chatFrame } from "../provider";
import { linkWith } from "../sessions";
import { editorIsReady, type Scene, says } from "./stage";

const theLoop: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await editorIsReady(app.tools);
  await show(app, "first screen", "Conversation");
  await app.press("Send");
  await says(app.calls, "Schema passed");
  await show(app, "waiting call", "Conversation");
  await app.button("Fail").click();
  await show(app, "menu of failures");
  await app.page.keyboard.press("Escape");
  await app.press("Run");
  await show(app, "finished loop", "Conversation");
  await app.button("Edit", app.modelTurns.first()).first().click();
  await show(app, "editing a model turn", "Conversation");
};

const anEndpoint: Scene = async ({ origin, provider, open, show }) => {
  const app = await open(origin);
  await app.connect(provider.url);
  provider.holdStream(chatFrame({ content: "Let me look that up." }) + callFrame(0, "get_weather", '{"city":"Par'));
  await app.button("Send").click();
  await says(app.calls, "Par");
  await show(app, "streaming", "Conversation");
  await app.press("Stop");
  await show(app, "stopped stream", "Conversation");
  provider.replyJson(401, { error: { message: "Incorrect API key provided." } });
  await app.press("Retry");
  await says(app.modelTurns, "Incorrect API key");
  await show(app, "refused request", "Conversation");
};

const aFaultyCall: Scene = async ({ origin, open, show }) => {
  const connection = { kind: "simulated", wire: "openai-chat", fault: "quoted-number" } as const;
  const app = await open(linkWith(origin, { connection }));
  await app.press("Send");
  await says(app.calls, "Schema failed");
  const problems = app.conversation.getByRole("button", { name: /^Problems/ });
  await problems.click();
  await show(app, "faulty call with findings", "Conversation");
  await problems.click();
  await app.button("limit", app.calls).click();
  await says(app.wire, "limit came in");
  await show(app, "traced value", "Wire");
};

const otherWaysToCall: Scene = async ({ origin, open, show }) => {
  const app = await open(linkWith(origin, { tool: { permission: { mode: "ask", reason: "", rules: [] } } }));
  await app.conversation.getByLabel("Way of calling").selectOption("prompted");
  await app.conversation.getByText("The prompt that stands in").click();
  await show(app, "prompt for calls as text", "Conversation");
  await app.conversation.getByText("The prompt that stands in").click();
  await app.press("Send");
  await says(app.calls, "Approve");
  await show(app, "call from text that awaits approval", "Conversation");
};

const aRecording: Scene = async ({ file, open, show }) => {
  const model = await startModel("openai-chat");
  const recorder = await launch(["record", "--upstream", `${model.origin}/v1`, "--out", file]);
  try {
    const app = await open(recorder.url);
    await says(app.page.getByRole("region", { name: "Recording" }), recorder.origin);
    await show(app, "empty recording", "Conversation");
    const baseUrl = /Base URL: (\S+)/.exec(recorder.greeting)?.[1] ?? "";
    await OFFICIAL_LOOPS["openai-chat"](baseUrl, "no-key", "What's the weather in Lima?");
    await says(app.modelTurns.nth(1), "hail");
    await says(app.calls, "Resultrecorded");
    await show(app, "live recording", "Conversation");
    await app.button("1 conversation").click();
    await says(app.dialog, "Lima");
    await show(app, "recorded conversations");
  } finally {
    await recorder.stop();
    model.close();
  }
};

export const CONVERSATION_SCENES = {
  "the loop": theLoop,
  "an endpoint": anEndpoint,
  "a faulty call": aFaultyCall,
  "other ways to call": otherWaysToCall,
  "a recording": aRecording,
};
