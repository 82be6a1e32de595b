import { expect, test } from "./support/fixtures";
import { linkWith } from "./support/sessions";

const BOOK = {
  name: "book_table",
  description: "Book a table at a restaurant.",
  parameters: {
    type: "object",
    properties: {
      restaurant: { type: "string" },
      guests: { type: "integer" },
      outside: { type: "boolean" },
      dishes: { type: "array", items: { type: "string" } },
      deposit: { type: "number" },
    },
    required: ["restaurant", "guests"],
  },
};
const booking = { definition: BOOK, message: 'Book a table at the restaurant "Noma" for 4 guests' };
const problems = (app) => app.conversation.getByRole("group", { name: "Problems" }).locator("[data-rule]");
const openProblems = (app) => app.conversation.getByRole("button", { name: /^Problems/ }).click();

const RULE_OF_FAULT = {
  "quoted-boolean": "arguments/quoted-boolean",
  "quoted-number": "arguments/quoted-number",
  "quoted-array": "arguments/quoted-array",
  "wrong-type": "arguments/schema-violation",
  "undeclared-parameter": "arguments/undeclared",
  "unknown-tool": "arguments/unknown-tool",
  "null-for-optional": "arguments/null-for-optional",
  truncated: "arguments/truncated",
  "double-encoded": "arguments/double-encoded",
  concatenated: "arguments/concatenated",
  empty: "arguments/empty",
  "duplicate-key": "arguments/duplicate-key",
  "unsafe-integer": "arguments/rounded-integer",
  "no-source": "arguments/no-source",
};

test("each fault that the simulated model is told to commit is found by its rule", async ({ origin, freshBrowser }) => {
  test.slow();
  const app = await freshBrowser(linkWith(origin, booking));
  await app.press("Send");
  await expect(app.calls).toContainText("Schema passed");
  for (const [fault, rule] of Object.entries(RULE_OF_FAULT)) {
    await app.configure({ "Fault to commit": fault });
    await app.press("Retry");
    await expect(app.calls.locator(`[data-rule="${rule}"]`), fault).toBeVisible();
  }
  await app.button("Why this happens").click();
  await expect(app.calls).toContainText("arguments/no-source");
});

test("a problem jumps to its call, its value, its frames and its schema", async ({ origin, freshBrowser }) => {
  const connection = { kind: "simulated", wire: "openai-chat", fault: "quoted-number" };
  const app = await freshBrowser(linkWith(origin, { ...booking, connection }));
  await app.press("Send");
  await app.press("Use mock");
  await app.configure({ "Fault to commit": "" });
  await app.press("Run");
  for (const name of ["Ado", "Bix", "Cru", "Dak", "Eli"]) {
    await app.message.fill(`Book a table at the restaurant "${name}" for 2 guests`);
    await app.press("Run");
  }
  const shared = await freshBrowser(await app.shareLink());
  await openProblems(shared);
  await expect(problems(shared)).toHaveText([/guests must be an integer/]);
  await problems(shared).click();
  await expect(shared.calls.locator("mark")).toHaveText('"4"');
  await expect(shared.calls.locator("mark")).toBeInViewport();
  await expect(shared.wire.getByRole("status")).toContainText("guests came in frame");
  await expect(shared.tools.locator(".traced-schema").first()).toBeVisible();
});

test("a vague error gets the same call again until Run pauses, and a specific one mends it", async ({
  origin,
  freshBrowser,
}) => {
  const connection = { kind: "simulated", wire: "anthropic", fault: "duplicate-key" };
  const mock = { kind: "fixed", text: "Error", isError: true };
  const app = await freshBrowser(linkWith(origin, { ...booking, connection, tool: { mock } }));
  await app.press("Run");
  await expect(app.alert).toContainText("keeps making a call");
  await expect(app.calls).toHaveCount(3);
  await expect(app.calls.last().locator("[data-rule='history/repeated-call']")).toBeVisible();

  await app.page.getByLabel("Result of book_table").fill("Error: a key appears twice. Give each key once.");
  await app.press("Submit result");
  await app.press("Step");
  await expect(app.calls.last()).toContainText("Schema passed");
  await expect(app.calls.last().locator("[data-rule='arguments/duplicate-key']")).toHaveCount(0);
});

test("polling with changing results raises nothing", async ({ origin, freshBrowser }) => {
  const sequence = ["queued", "running", "running", "done"].map((text) => ({ text, isError: false }));
  const mock = { kind: "sequence", text: "", isError: false, sequence };
  const app = await freshBrowser(linkWith(origin, { ...booking, tool: { mock } }));
  for (const _ of sequence) {
    await app.writeTurn("", [["book_table", '{"restaurant":"Noma","guests":4}']]);
    await app.press("Step");
  }
  await app.writeTurn("", [["book_table", '{"restaurant":"Noma","guests":"4"}']]);
  await openProblems(app);
  await expect(problems(app)).toHaveText([/guests must be an integer/]);
});
