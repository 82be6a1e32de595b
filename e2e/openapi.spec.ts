import { expect, test } from "./support/fixtures";

const DOCKS = `openapi: 3.0.3
info: { title: City bikes }
paths:
  /docks/{dock}/bikes:
    get:
      operationId: countBikes
      summary: Count the free bikes at a dock.
      tags: [docks]
      parameters:
        - { name: dock, in: path, schema: { type: integer } }
        - { name: Authorization, in: header, schema: { type: string } }
      responses:
        200:
          content:
            application/json:
              schema: { type: object, properties: { free: { type: integer } } }
              example: { free: 731 }
  /rides:
    post:
      operationId: startRide
      tags: [rides]
      requestBody: { $ref: "rides.yaml#/NewRide" }
    delete:
      operationId: endRide
      tags: [rides]
`;

const boxes = (app) => app.dialog.getByRole("checkbox");
const total = (app) => app.dialog.getByRole("status", { name: "Chosen" });

async function chooseFile(app, buffer) {
  await app.button("Import").click();
  await app.dialog.locator("input[type=file]").setInputFiles({ name: "api", mimeType: "text/plain", buffer });
}

test("a description is filtered, priced and added, and its mock answers a run", async ({ app }) => {
  await app.importText(DOCKS);
  await expect(total(app)).toHaveText(/^3 of 3 chosen · an estimated \d+ tokens/);
  await expect(app.dialog.getByRole("note", { name: "Left out" })).toContainText("rides.yaml#/NewRide is outside");
  await app.button("Notes on countBikes").click();
  await expect(app.dialog).toContainText("Authorization is left out");

  await app.dialog.getByLabel("Filter by tag").selectOption("rides");
  await expect(boxes(app)).toHaveCount(2);
  await app.button("Clear these").click();
  await expect(total(app)).toContainText("1 of 3 chosen (1 hidden by the filter)");
  await app.dialog.getByLabel("Filter by text").fill("DELETE /rides");
  await boxes(app).check();
  await app.button("Add 2 tools").click();
  await expect(app.button("endRide", app.tools)).toBeVisible();
  await expect(app.button("startRide", app.tools)).toHaveCount(0);

  await app.message.fill("Count the free bikes at dock 4.");
  await app.press("Run");
  await expect(app.calls).toContainText(["countBikes"]);
  await expect(app.modelTurns.last()).toContainText("731");
});

test("a second import marks what is there, renames what differs, and can be undone", async ({ app }) => {
  await app.importText(DOCKS);
  await app.button("Add 3 tools").click();
  await app.importText(DOCKS.replace("free bikes", "bikes"));
  await expect(app.dialog.getByRole("checkbox", { name: "endRide" })).toBeDisabled();
  await app.button("Add 1 tool").click();
  await expect(app.button("countBikes_2", app.tools)).toBeVisible();
  await app.button("Undo").last().click();
  await expect(app.button("countBikes_2", app.tools)).toHaveCount(0);
  await expect(app.button("countBikes", app.tools)).toBeVisible();
});

test("a description is read from a dropped file, and from one in UTF-16", async ({ app }) => {
  const dataTransfer = await app.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "api.yaml"));
    return transfer;
  }, DOCKS);
  await app.conversation.dispatchEvent("drop", { dataTransfer });
  await expect(boxes(app)).toHaveCount(3);
  await app.button("Close").click();
  await chooseFile(app, Buffer.from(`\uFEFF${DOCKS.replace("City", "Tromsø")}`, "utf16le"));
  await expect(app.dialog.getByRole("heading")).toHaveText("Tools from Tromsø bikes");
});

test("a broken description says where, and stays in the box", async ({ app }) => {
  await app.importText("openapi: 3.1.0\npaths:\n\t/a: {}");
  await expect(app.dialog.getByRole("alert")).toContainText("line 3, column 1");
  await expect(app.dialog.getByRole("textbox")).toHaveValue(/^openapi/);
});

test("more tools than a session holds are refused, and a part of them is not", async ({ app }) => {
  const paths = Object.fromEntries(Array.from({ length: 10_001 }, (_, at) => [`/dock${at}`, { get: {} }]));
  await chooseFile(app, Buffer.from(JSON.stringify({ openapi: "3.1.0", paths })));
  await app.button("Select all").click();
  await expect(app.dialog.getByRole("alert")).toContainText("at most 10,000 tools");
  await expect(app.button("Add 10,001 tools")).toBeDisabled();
  await app.button("Select none").click();
  await app.dialog.getByLabel("Filter by text").fill("dock10000");
  await app.button("Select these 1").click();
  await app.button("Add 1 tool").click();
  await expect(app.button("get_dock10000", app.tools)).toBeVisible();
});
