import { readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures";
import { Playground } from "./support/playground";

// People hold data like this. If a test here fails, undo the change to the product: never make the fixtures again.

const released = (name) => JSON.parse(readFileSync(`lib/session/released/${name}`, "utf8"));
const file = released("version-2.json");

async function exported(app) {
  await app.openSessions();
  return JSON.parse(await app.downloadFrom(app.button("Export", app.dialog.getByRole("group", { name: file.title }))));
}

test("a file of version 2 opens whole, and comes back from storage", async ({ app }) => {
  await app.button("Import").click();
  await app.dialog.locator("input[type=file]").setInputFiles("lib/session/released/version-2.json");
  await expect(app.modelTurns.last()).toContainText("light rain");
  await app.reload();
  expect(await exported(app)).toEqual(file);
});

test("a link of version 2 opens whole", async ({ origin, freshBrowser }) => {
  const { hash } = new URL(released("version-2-link.json").link);
  expect(await exported(await freshBrowser(`${origin}/${hash}`))).toEqual(file);
});

/** Makes the database as the release did, before the page has been opened. */
async function restoreDatabase(stores) {
  const done = (target, event) =>
    new Promise((resolve) => target.addEventListener(event, () => resolve(target.result)));
  const opening = indexedDB.open("toolfiddle", 1);
  opening.addEventListener("upgradeneeded", () => {
    opening.result.createObjectStore("sessions", { keyPath: "id" });
    opening.result.createObjectStore("items");
    opening.result.createObjectStore("pieces").createIndex("sessionId", "sessionId");
  });
  const database = await done(opening, "success");
  const writing = database.transaction(Object.keys(stores), "readwrite");
  for (const [name, rows] of Object.entries(stores)) {
    for (const { key, value } of rows) writing.objectStore(name).put(value, name === "sessions" ? undefined : key);
  }
  await done(writing, "complete");
  database.close();
  localStorage.setItem("toolfiddle.open", stores.sessions[0].key);
}

test("a stored session of version 2 opens whole, with the pieces of a response that was cut short", async ({
  page,
  origin,
}) => {
  const stores = released("version-2-stored.json");
  await page.route(`${origin}/blank`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${origin}/blank`);
  await page.evaluate(restoreDatabase, stores);
  const app = await new Playground(page).open(origin);
  await expect(app.modelTurns.last()).toContainText(/get_weather.*"Trom.*Interrupted/s);
  await app.message.fill("Years later");
  await app.reload();

  const { tools, texts, turns, series, runs, ...fields } = await exported(app);
  expect(fields).toEqual({ ...stores.sessions[0].value.fields, drafts: { message: "Years later", results: [] } });
  expect({ ...file, tools, texts, series, runs, turns: turns.slice(0, -2) }).toEqual(file);
  expect(turns.at(-1).exchange.response).toMatchObject({
    body: stores.pieces.map(({ value }) => value.text).join(""),
    frameTimes: [30, 1514, 1514],
  });
});
