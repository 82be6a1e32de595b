import { randomBytes } from "node:crypto";
import { linkWith } from "../sessions";
import { chooseTab, editorIsReady, type Scene, says } from "./stage";

const wrongAddresses: Scene = async ({ origin, open, show }) => {
  const app = await open(linkWith(origin).slice(0, -40));
  await says(app.alert, "cut short");
  await show(app, "link that is cut short", "Conversation");
  await app.page.goto(`${origin}/404.html`);
  await says(app.page.getByRole("main"), "no page at this address");
  await show(app, "page that does not exist");
};

const anOverflow: Scene = async ({ origin, open, show }) => {
  const mock = { kind: "fixed", text: " refund".repeat(3000), isError: false } as const;
  const app = await open(linkWith(origin, { tool: { mock } }));
  await app.press("Run");
  await app.message.fill("And returns?");
  await app.tools.getByRole("button", { name: /^Next request/ }).click();
  await app.dialog.getByLabel("Context window").fill("2k");
  await says(app.dialog, "most to blame");
  await show(app, "context that overflows");
  await app.button("Show the result").click();
  await show(app, "long result", "Conversation");
};

const aFailingBrowser: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await editorIsReady(app.tools);
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await app.message.fill(randomBytes(20_000).toString("hex"));
  await says(app.alert, "storage is full");
  await show(app, "full disk", "Conversation");
  await app.page.context().setOffline(true);
  await chooseTab(app.tools, "Permission");
  await says(app.tools, "could not be shown");
  await show(app, "part that cannot load", "Tools");
};

export const FAILURE_SCENES = {
  "wrong addresses": wrongAddresses,
  "an overflow": anOverflow,
  "a failing browser": aFailingBrowser,
};
