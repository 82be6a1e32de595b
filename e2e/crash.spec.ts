import { expect, test } from "./support/fixtures";
import { Playground } from "./support/playground";
import { chatFrame } from "./support/provider";
import { linkWith } from "./support/sessions";

const NOT_SHOWN = "could not be shown. Your session is unharmed";

/** The next node that is put into this element fails, as it does when an extension has rewritten the page. */
function breakOnce(locator) {
  return locator.evaluate((element) => {
    const { appendChild, insertBefore } = Node.prototype;
    const failing = (insert) =>
      function (this: Node, ...nodes) {
        const isOurs = Object.keys(nodes[0]).some((key) => key.startsWith("__reactFiber"));
        const isInside = element === document.body ? this === element : element.contains(this);
        if (!isOurs || !isInside) return insert.apply(this, nodes);
        Object.assign(Node.prototype, { appendChild, insertBefore });
        throw new Error("The node is gone.");
      };
    Object.assign(Node.prototype, { appendChild: failing(appendChild), insertBefore: failing(insertBefore) });
  });
}

async function expectToFinish(app) {
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("light rain");
  await app.reload();
  await expect(app.modelTurns).toHaveCount(2);
}

const PANES = {
  tools: (app) => app.tools.getByRole("tab", { name: "Permission" }).click(),
  conversation: (app) => app.button("Edit").first().click(),
  wire: (app) => app.button("Bytes").click(),
};

for (const [pane, use] of Object.entries(PANES)) {
  test(`a crash in ${pane} leaves the other panes and the session`, async ({ app }) => {
    await app.press("Send");
    await expect(app.tools.locator(".monaco-editor")).toBeVisible();
    await breakOnce(app[pane]);
    await use(app);
    await expect(app[pane]).toContainText(NOT_SHOWN);
    for (const other of Object.keys(PANES).filter((name) => name !== pane)) {
      await expect(app[other]).toContainText("get_weather");
      await expect(app[other]).not.toContainText(NOT_SHOWN);
    }
    await app.button("Try again").click();
    await expect(app.page.getByText(NOT_SHOWN)).toHaveCount(0);
    // The edit that was being opened is part of the session, so it is still there.
    if (pane === "conversation") await app.button("Cancel").click();
    await expectToFinish(app);
  });
}

test("a crashed tab can be left for another, and a crashed pane for another session", async ({ app, origin }) => {
  await app.press("Send");
  await breakOnce(app.wire);
  await PANES.wire(app);
  await expect(app.wire).toContainText(NOT_SHOWN);
  expect(await app.requestBody()).toContain("Paris");

  await breakOnce(app.conversation);
  await PANES.conversation(app);
  await expect(app.conversation).toContainText(NOT_SHOWN);
  await app.importText(linkWith(origin));
  await expect(app.message).toHaveValue(/refund policy/);
});

test("a part whose code could not be loaded works once the site is back", async ({ app }) => {
  await expect(app.tools).toContainText(/about \d+ tokens/);
  await app.page.context().setOffline(true);
  await PANES.tools(app);
  await expect(app.tools).toContainText(NOT_SHOWN);
  await app.page.context().setOffline(false);
  await app.button("Try again").click();
  await expect(app.tools).toContainText("Deny by argument");
});

test("a dialog that crashes closes, says so, and opens the next time", async ({ app }) => {
  await app.press("Send");
  await breakOnce(app.page.locator("body"));
  await app.button("Share").click();
  await expect(app.alert).toContainText(NOT_SHOWN);
  expect(await app.shareLink()).toContain("#s=");
  await expectToFinish(app);
});

// It has a page of its own, because the usual one fails a test on any uncaught error.
test("workers that crash in mid-stream lose nothing, and start again", async ({ page, origin, provider }) => {
  const app = await new Playground(page).open(origin);
  await app.connect(provider.url);
  provider.holdStream(chatFrame({ content: "Let me look." }));
  await app.button("Send").click();
  await expect(app.modelTurns).toContainText("Let me look.");
  const crash = () => void setTimeout(() => reportError(new Error("Out of order")));
  await Promise.all(page.workers().map((worker) => worker.evaluate(crash)));
  await app.idle();
  await expect(app.modelTurns).toContainText("Let me look.");
  await app.press("Retry");
  await expectToFinish(app);
});

test("a model that is stuck on Markdown marks does not crash the conversation", async ({ app, provider }) => {
  await app.connect(provider.url);
  provider.replyStream(`${chatFrame({ content: "**Fine**" }, "stop")}data: [DONE]\n\n`);
  await app.press("Send");
  await expect(app.modelTurns.locator("strong")).toBeVisible();
  provider.replyStream(`${chatFrame({ content: "> ".repeat(9000) }, "stop")}data: [DONE]\n\n`);
  await app.send("Again");
  await expect(app.modelTurns.last()).toContainText("> > > >");
});
