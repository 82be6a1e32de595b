import { expect, test } from "./support/fixtures";
import type { Playground } from "./support/playground";

function searchTool({ pattern = "\\S", maximum = 10 } = {}) {
  const properties = { query: { type: "string", pattern }, limit: { type: "integer", minimum: 1, maximum } };
  const parameters = { type: "object", properties, required: ["query", "limit"], additionalProperties: false };
  return JSON.stringify({ name: "search_docs", parameters }, null, 2);
}

const openTab = (app: Playground, name: string) => app.tools.getByRole("tab", { name }).click();
const rows = (app: Playground) => app.tools.getByRole("table", { name: "Contract" }).getByRole("row");
const summary = (app: Playground) => app.tools.getByRole("status");
const line = (app: Playground) => app.tools.getByRole("button", { name: /^Contract:/ });

async function addRow(app: Playground, payload: string, expected: string) {
  await app.button("Add row").click();
  await rows(app).last().getByRole("textbox").fill(payload);
  await rows(app).last().getByRole("combobox").selectOption(expected);
}

const EXAMPLE: [string, string, RegExp][] = [
  ['{"query": "refund", "limit": 3}', "accepted", /Accepted\./],
  ['{"query": "refund"}', "rejected", /Rejected\. limit is required/],
  ['{"query": "refund", "limit": "a few"}', "rejected", /Rejected\. limit must be an integer.*"a few"/],
  ['{"query": "refund", "limit": 100}', "rejected", /Rejected\. limit must be .*10.*100/],
  ['{"query": " ", "limit": 3}', "rejected", /Rejected\. query must /],
  ['{"query": "refund", "limit": "3"}', "by-policy", /Rejected\. limit .*"3"/],
];

test("a search tool's contract gives each row its reason, and follows the policy, the schema and a link", async ({
  app,
  freshBrowser,
}) => {
  await app.pasteInEditor(searchTool());
  await expect(line(app)).toHaveCount(0);
  await openTab(app, "Contract");
  for (const [payload, expected] of EXAMPLE) await addRow(app, payload, expected);
  await expect(rows(app)).toHaveText(EXAMPLE.map(([, , outcome]) => outcome));
  await expect(summary(app)).toHaveText("all 6 rows hold");

  await app.button("Coercing", app.tools).click();
  await expect(rows(app).last()).toContainText('Accepted. "3" becomes 3.');
  await expect(rows(app).nth(2)).toContainText("Rejected.");
  await expect(summary(app)).toHaveText("all 6 rows hold");

  await openTab(app, "Definition");
  await app.pasteInEditor(searchTool({ maximum: 100 }));
  await expect(line(app)).toHaveText("Contract: 1 of 6 rows fails");
  const other = await freshBrowser(await app.shareLink());
  await app.reload();
  for (const opened of [app, other]) {
    await line(opened).click();
    await expect(rows(opened).nth(3).getByRole("img", { name: "Not as expected" })).toBeVisible();
    await expect(rows(opened).last()).toContainText('"3" becomes 3');
  }
});

test("suggested rows hold, are not added twice, and a deleted one comes back", async ({ app }) => {
  await app.pasteInEditor(searchTool());
  await openTab(app, "Contract");
  await app.button("Suggest rows").click();
  await expect(summary(app)).toHaveText(/all \d+ rows hold/);
  const count = await rows(app).count();
  expect(count).toBeGreaterThan(6);
  await app.button("Suggest rows").click();
  await expect(app.page.getByText("The schema suggests no further rows.")).toBeVisible();

  const payload = await rows(app).nth(1).getByRole("textbox").inputValue();
  await app.button("Delete row 2").click();
  await expect(rows(app)).toHaveCount(count - 1);
  await app.button("Undo").last().click();
  await expect(rows(app).nth(1).getByRole("textbox")).toHaveValue(payload);
});

test("a pattern that backtracks for ever is stopped once, not for each row or edit", async ({ app }) => {
  const pattern = "^(a+)+$";
  await app.pasteInEditor(searchTool());
  await openTab(app, "Contract");
  for (const limit of [1, 2, 3]) await addRow(app, `{"query": "${"a".repeat(50)}!", "limit": ${limit}}`, "accepted");
  await expect(summary(app)).toHaveText("all 3 rows hold");

  // A check is stopped by ending its worker.
  let stops = 0;
  for (const worker of app.page.workers()) worker.on("close", () => stops++);
  app.page.on("worker", (worker) => worker.on("close", () => stops++));
  await openTab(app, "Definition");
  await app.pasteInEditor(searchTool({ pattern }));
  await expect(line(app)).toContainText(/Row 1: .*backtrack/);
  await app.pasteInEditor(searchTool({ pattern, maximum: 20 }));
  await line(app).click();
  await expect(app.alert).toContainText(/Row 1: .*backtrack/);
  await expect.poll(() => stops).toBe(1);

  await openTab(app, "Definition");
  await app.pasteInEditor(searchTool({ pattern: "^a+$" }));
  await expect(line(app)).toHaveText("Contract: 3 of 3 rows fail");
});

test("a faulty schema is reported once, and no row passes for it", async ({ app }) => {
  await openTab(app, "Contract");
  await addRow(app, '{"a": 1}', "accepted");
  await openTab(app, "Definition");
  await app.pasteInEditor('{"name": "t", "parameters": {"properties": {"a": {"$ref": "#/$defs/gone"}}}}');
  await line(app).click();
  await expect(app.alert).toContainText("#/$defs/gone");
  await expect(rows(app).getByRole("img", { name: "Not checked" })).toBeVisible();
});
