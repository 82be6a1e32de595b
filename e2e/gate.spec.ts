import { expect, test } from "./support/fixtures";
import { linkWith, SEARCH_DOCS } from "./support/sessions";

const faulty = (fault) => ({ kind: "simulated", wire: "openai-chat", fault });
const returned = (app) => app.conversation.getByRole("figure", { name: /^Returned by/ });

test("the four verdicts are separate", async ({ origin, freshBrowser }) => {
  const permission = { mode: "allow", reason: "", rules: [{ when: '{"query":"salaries"}', reason: "HR only." }] };
  const app = await freshBrowser(linkWith(origin, { tool: { permission } }));
  await app.writeTurn("", [
    ["search_docs", '{"query":"refund'],
    ["search", '{"query":"refund","limit":3}'],
    ["search_docs", '{"query":"refund","limit":100}'],
    ["search_docs", '{"query":"salaries","limit":3}'],
  ]);
  await expect(app.calls).toContainText([
    /JSON failedKnown tool passedSchema not checked/,
    /JSON passedKnown tool failedSchema not checkedAllowed not checked/,
    /JSON passedKnown tool passedSchema failedAllowed passed/,
    /JSON passedKnown tool passedSchema passedAllowed failed.*HR only/,
  ]);
});

test("the coercing policy shows each conversion, and converts only what is plain", async ({ origin, freshBrowser }) => {
  const mock = { kind: "function", text: "", isError: false, code: "(args) => typeof args.limit" };
  const app = await freshBrowser(linkWith(origin, { connection: faulty("quoted-number"), tool: { mock } }));
  await app.press("Run");
  await expect(app.alert).toContainText("is not valid");
  await app.configure({ Validation: "coercing" });
  await expect(app.calls.getByRole("list", { name: "Conversions" })).toHaveText('limit "3" becomes 3');
  await app.press("Run");
  await expect(returned(app)).toHaveText("number");
  expect(await app.requestBody()).toContain('\\"limit\\":\\"3\\"');

  await app.configure({ Validation: "strict" });
  const shared = await freshBrowser(await app.shareLink());
  await expect(shared.calls).toContainText(/Schema passed.*"3" becomes 3/);
  await shared.configure({ Validation: "coercing", "Fault to commit": "wrong-type" });
  await shared.press("Retry", shared.modelTurns.first());
  await expect(shared.calls).toContainText(/Schema failed.*a few/);
});

for (const fault of ["wrong-type", "unknown-tool"]) {
  test(`Run can send the model the error for ${fault}, and it mends the call`, async ({ origin, freshBrowser }) => {
    const app = await freshBrowser(linkWith(origin, { connection: faulty(fault) }));
    await app.configure({ "On an invalid call": "send-error" });
    await app.press("Run");
    await expect(app.calls).toContainText([/failed.*from validation/, /Schema passed.*mocked/]);
    await expect(app.modelTurns.last()).toContainText("Refunds");
  });
}

test("a tool that asks first waits through a reload and a link", async ({ origin, freshBrowser }) => {
  const app = await freshBrowser(linkWith(origin));
  await app.tools.getByRole("tab", { name: "Permission" }).click();
  await app.tools.getByText("Ask", { exact: true }).click();
  await app.press("Run");
  await expect(app.alert).toContainText("approve or deny");
  await app.reload();
  await app.press("Step");
  await expect(app.calls).toContainText("Allowed waits for you");
  const shared = await freshBrowser(await app.shareLink());

  await app.press("Approve");
  await expect(app.calls).toContainText(/Allowed passed.*mockedapproved/);
  await shared.page.getByLabel("Reason for denying").fill("Not during the audit.");
  await shared.press("Deny", shared.calls);
  await shared.press("Run");
  await expect(shared.calls).toContainText("Allowed failed");
  expect(JSON.parse(await shared.requestBody()).messages.at(-1).content).toBe("Denied: Not during the audit.");
});

test("an approval outlives a reload, but does not travel in a link", async ({ origin, freshBrowser }) => {
  const tool = { mock: undefined, permission: { mode: "ask", reason: "", rules: [] } };
  const app = await freshBrowser(linkWith(origin, { tool }));
  await app.press("Send");
  await app.press("Approve");
  await app.reload();
  await expect(app.button("Submit result")).toBeVisible();
  const shared = await freshBrowser(await app.shareLink());
  await expect(shared.button("Approve")).toBeVisible();
});

test("a denial by argument or of the whole tool goes back with its reason", async ({ origin, freshBrowser }) => {
  const permission = {
    mode: "allow",
    reason: "Closed.",
    rules: [{ when: '{"query":{"$regex":"^salar"}}', reason: "HR only." }],
  };
  const app = await freshBrowser(linkWith(origin, { tool: { permission } }));
  await app.press("Run");
  await app.message.fill('Search the help centre for "salaries", limit 3');
  await app.press("Run");
  await app.tools.getByRole("tab", { name: "Permission" }).click();
  await app.tools.getByText("Deny", { exact: true }).click();
  await app.message.fill('Search the help centre for "returns", limit 3');
  await app.press("Run");
  await app.reload();
  await expect(returned(app)).toHaveText([/Refunds/, "Denied: HR only.", "Denied: Closed."]);
  await expect(app.calls).toContainText([/Allowed passed/, /Schema passedAllowed failed/, /Allowed failed/]);
});

test("a deny rule that backtracks for ever lets nothing through", async ({ origin, freshBrowser }) => {
  const permission = { mode: "allow", reason: "", rules: [{ when: '{"query":{"$regex":"^(a+)+$"}}', reason: "" }] };
  const app = await freshBrowser(linkWith(origin, { tool: { permission } }));
  await app.writeTurn("", [["search_docs", `{"query":"${"a".repeat(60)}!","limit":3}`]]);
  await app.press("Run");
  await expect(app.calls).toContainText("Checking was stopped");
  await expect(app.button("Approve")).toBeVisible();
});

test("a result is checked against the output schema", async ({ origin, freshBrowser }) => {
  const outputSchema = { type: "object", properties: { results: { type: "array" } }, required: ["results"] };
  const app = await freshBrowser(linkWith(origin, { definition: { ...SEARCH_DOCS, outputSchema } }));
  await app.press("Run");
  await expect(app.calls).toContainText("Output schema passed");
  await app.button("Edit", app.calls).click();
  await app.page.getByLabel("Result of search_docs").fill('{"results":"none"}');
  await app.button("Use on a new branch").click();
  await expect(app.calls).toContainText(/Output schema failed.*results must be an array/);
});
