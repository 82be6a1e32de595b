import { answerLine, questionLine } from "@/lib/import/bfcl/lines.testing";
import { CALLS_END, callFrame } from "../provider";
import { type Scene, says } from "./stage";

const PORTS = ["Oslo", "Kiel", "Bodø"];

const repeats: Scene = async ({ origin, provider, open, show }) => {
  const app = await open(origin);
  await app.connect(provider.url);
  await app.press("Send");
  await app.button("Repeat…").click();
  await app.choose(app.button("Add a variant"), "A tool's description");
  await app.dialog.getByLabel("Description").fill("Get the weather. Never in kelvin.");
  await app.dialog.getByLabel("Runs", { exact: true }).fill("6");
  await show(app, "repeat with a variant to run");
  for (let count = 0; count < 3; count++) {
    provider.replyStream(callFrame(0, "get_weather", '{"city":"Paris","unit":"kelvin"}') + CALLS_END);
  }
  await app.button("Start").click();
  await says(app.dialog, "Run more");
  await show(app, "table of variants");
};

const tests: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.press("Send");
  await app.button("Make a test").click();
  await app.dialog.getByLabel("Expected city").fill('"Rome"');
  await show(app, "test editor");
  await app.button("Run the tests").click();
  await says(app.dialog, 'and got "Paris"');
  await show(app, "failed test");
  await app.dialog.getByRole("button", { name: /Expects/ }).click();
  await app.button("Delete the test").click();
  await says(app.dialog, "There are no tests");
  await show(app, "no tests");
};

const bfcl: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.importText(
    PORTS.map((port, at) => questionLine(`simple_${at}`, `Book 2 ferry seats to ${port}.`)).join("\n"),
  );
  await says(app.dialog, "Read 3 BFCL questions");
  await show(app, "BFCL questions without answers");
  const answers = PORTS.map((port, at) => answerLine(`simple_${at}`, `{"port": ["${port}"], "seats": [${at + 1}]}`));
  await app.dialog.getByRole("textbox").fill(answers.join("\n"));
  await app.button("Import", app.dialog).click();
  await app.button("Run 3 cases").click();
  await says(app.dialog, /Passed \d of 3/);
  await show(app, "BFCL score");
  await app.button("Open simple_0").click();
  await says(app.conversation, "seats to Oslo");
  await show(app, "BFCL case", "Conversation");
};

export const TRIAL_SCENES = { repeats, tests, BFCL: bfcl };
