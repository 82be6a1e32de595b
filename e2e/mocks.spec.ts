import { exampleSession } from "@/lib/session/create";
import type { Mock } from "@/lib/session/types";
import { expect, test } from "./support/fixtures";
import type { Playground } from "./support/playground";

const openTab = (app: Playground, name: string) => app.tools.getByRole("tab", { name }).click();
const field = (app: Playground, name: string) => app.tools.getByRole("textbox", { name, exact: true });
const trial = (app: Playground) => app.tools.getByRole("region", { name: "Try the mock" }).getByRole("status");
const returned = (app: Playground) => app.conversation.getByRole("figure", { name: "Returned by get_weather" });

async function chooseKind(app: Playground, kind: string) {
  await openTab(app, "Mock");
  await app.button(kind, app.tools).click();
}

async function tryOn(app: Playground, args?: string) {
  if (args) await field(app, "Sample arguments").fill(args);
  await app.button("Try").click();
  await expect(trial(app)).toHaveAttribute("aria-busy", "false");
  return trial(app);
}

async function openWithMock(app: Playground, mock: Partial<Mock>) {
  const session = exampleSession();
  const tools = session.tools.map((tool) => ({ ...tool, mock: { ...tool.mock, ...mock } }));
  await app.importText(JSON.stringify({ ...session, tools }));
  await expect(app.dialog).toHaveCount(0);
  await openTab(app, "Mock");
}

test("a fixed value is tried on made-up arguments, and then on the latest real ones", async ({ app }) => {
  await openTab(app, "Mock");
  await expect(field(app, "Sample arguments")).toHaveValue(/"city"/);
  await expect(await tryOn(app)).toContainText("light rain");
  await app.press("Run");
  await expect(returned(app)).toContainText("light rain");
  await expect(field(app, "Sample arguments")).toHaveValue(/Paris/);
});

test("cases match in order, fall back on the fixed value, and come back after a delete", async ({ app }) => {
  await chooseKind(app, "Cases");
  await app.button("Add case").click();
  await field(app, "Condition of case 1").fill('{"city": {"$like": "P"}}');
  await expect(field(app, "Condition of case 1")).toHaveAccessibleDescription(/\$like is not one of/);
  await expect(await tryOn(app)).toContainText("The condition of case 1 cannot be read");
  await field(app, "Condition of case 1").fill('{"city": {"$regex": "^P"}}');
  await field(app, "Result of case 1").fill("hail");
  await app.button("Add case").click();
  await field(app, "Condition of case 2").fill('{"city": "Paris"}');
  await field(app, "Result of case 2").fill("fog");
  await expect(await tryOn(app, '{"city": "Paris"}')).toContainText(/case 1.*hail/);
  await expect(await tryOn(app, '{"city": "Oslo"}')).toContainText(/no case matched.*light rain/s);

  await app.button("Move case 2 up").click();
  await app.button("Delete case 1").click();
  await expect(field(app, "Result of case 1")).toHaveValue("hail");
  await app.button("Undo").click();
  await app.press("Run");
  await expect(returned(app)).toHaveText("fog");
});

test("a sequence fails and then succeeds, in Try and in the loop", async ({ app }) => {
  await chooseKind(app, "Sequence");
  await app.button("Start with “fail, then succeed”").click();
  await expect(await tryOn(app)).toContainText(/step 1 of 2.*error.*busy/);
  await expect(await tryOn(app)).toContainText(/step 2 of 2.*light rain/s);
  await app.press("Run");
  await expect(returned(app).first()).toContainText("busy");
  await app.message.fill("What's the weather in Oslo?");
  await app.press("Run");
  await expect(returned(app).last()).toContainText("light rain");
});

test("seeded data fits an output schema that the tab adds, and other results are checked against it", async ({
  app,
}) => {
  await chooseKind(app, "Schema");
  await app.button("Add an output schema").click();
  const args = '{"city": "Paris", "unit": "celsius"}';
  await expect(await tryOn(app, args)).toContainText(/✓ Output schema.*"unit": "celsius"/s);
  const data = await trial(app).getByRole("figure").textContent();
  await field(app, "Seed").fill("7");
  await expect((await tryOn(app)).getByRole("figure")).not.toHaveText(data);
  await field(app, "Seed").fill("1");
  await app.press("Run");
  await expect(returned(app)).toHaveText(data);

  await chooseKind(app, "Function");
  await expect(await tryOn(app)).toContainText(/✕ Output schema.*temperature/s);
});

test("a function gets the arguments and prints, and what it throws is an error result", async ({ app }) => {
  await chooseKind(app, "Function");
  await expect(await tryOn(app, '{"id": 12345678901234567891}')).toContainText("12345678901234567891");
  await app.pasteInEditor(`({ city }, { callNumber }) => {
    console.log("asked for", city);
    if (city === "Atlantis") throw new Error("No such city");
    return city.toUpperCase() + " " + callNumber;
  }`);
  await expect(await tryOn(app, '{"city": "Atlantis"}')).toContainText(/error.*No such city.*asked for Atlantis/s);
  await expect(await tryOn(app, "{}")).toContainText("failed on line 4: TypeError");
  await app.press("Run");
  await expect(returned(app)).toHaveText("PARIS 1");
});

test("Stop cuts a delay short, in Try and in the loop", async ({ app }) => {
  await openTab(app, "Mock");
  await field(app, "Delay in ms").fill("600000");
  await app.button("Try").click();
  await app.button("Stop trying").click();
  await expect(trial(app)).toContainText("The mock was stopped.");

  await app.press("Send");
  await app.button("Run").click();
  await app.press("Stop");
  await expect(returned(app)).toHaveCount(0);
  await field(app, "Delay in ms").fill("50");
  await app.press("Run");
  await expect(returned(app)).toContainText("light rain");
});

const RUNAWAYS: [string, (url: string) => Partial<Mock>, string][] = [
  ["loops for ever", () => ({ kind: "function", code: "for (;;);" }), "stopped after 2 s"],
  [
    "eats memory",
    () => ({ kind: "function", code: "for (const all = []; ; ) all.push(Array(1e5).fill(1))" }),
    "more than 64 MB",
  ],
  [
    "calls itself without end",
    () => ({ kind: "function", code: "function f() { return f() + 1 }" }),
    "nested too deeply",
  ],
  ["reaches for the network", (url) => ({ kind: "function", code: `() => fetch("${url}")` }), "has no network"],
  ["imports from the network", (url) => ({ kind: "function", code: `() => import("${url}")` }), "has no modules"],
  [
    "backtracks for ever",
    () => ({
      kind: "cases",
      cases: [{ when: '{"city": {"$regex": "(.?){40}(.?){40}(.?){40}(.?){40}!"}}', text: "never", isError: false }],
    }),
    "may backtrack without end",
  ],
];

for (const [what, mockFor, cause] of RUNAWAYS) {
  test(`a mock that ${what} ends in a clear error, and the next one works`, async ({ app, provider }) => {
    await openWithMock(app, mockFor(provider.url));
    await expect(await tryOn(app, '{"city": "Paris"}')).toContainText(cause);
    await app.press("Run");
    await expect(app.alert).toContainText(cause);
    expect(provider.contacts).toBe(0);

    await chooseKind(app, "Function");
    await app.pasteInEditor('() => "alive"');
    await app.press("Run");
    await expect(returned(app)).toHaveText("alive");
  });
}

test("every kind and the permission survive a reload and a link, which runs no code by opening", async ({
  app,
  origin,
  freshBrowser,
}) => {
  await chooseKind(app, "Cases");
  await app.button("Add case").click();
  await field(app, "Result of case 1").fill("a case");
  await chooseKind(app, "Sequence");
  await app.button("Add step").click();
  await field(app, "Result of step 1").fill("a step");
  await chooseKind(app, "Schema");
  await app.button("Add an output schema").click();
  await field(app, "Seed").fill("42");
  await chooseKind(app, "Function");
  await app.pasteInEditor('() => "a function"');
  await field(app, "Delay in ms").fill("20");
  await openTab(app, "Permission");
  await app.tools.getByRole("radio", { name: "Deny" }).check();
  await field(app, "Reason").fill("Not today");
  await expect(app.tools.getByText("denied", { exact: true })).toBeVisible();
  await app.tools.getByRole("radio", { name: "Ask" }).check();
  await app.button("Add rule").click();
  await field(app, "Condition of rule 1").fill('{"city": "Oslo"}');
  await field(app, "Reason of rule 1").fill("Not Oslo");
  await app.press("Send");
  const link = await app.shareLink();
  await app.reload();

  const other = await freshBrowser(origin);
  const engines: string[] = [];
  other.page.context().on("request", (request) => request.url().endsWith(".wasm") && engines.push(request.url()));
  await other.page.goto("about:blank");
  await other.open(link);
  for (const opened of [app, other]) {
    await expect(opened.tools.getByText("asks first")).toBeVisible();
    await openTab(opened, "Permission");
    await expect(field(opened, "Condition of rule 1")).toHaveValue('{"city": "Oslo"}');
    await expect(field(opened, "Reason of rule 1")).toHaveValue("Not Oslo");
    await opened.tools.getByRole("radio", { name: "Deny" }).check();
    await expect(field(opened, "Reason")).toHaveValue("Not today");
    await openTab(opened, "Mock");
    await expect(opened.tools.locator(".view-lines")).toContainText("function");
    await expect(field(opened, "Delay in ms")).toHaveValue("20");
    await chooseKind(opened, "Cases");
    await expect(field(opened, "Result of case 1")).toHaveValue("a case");
    await expect(field(opened, "Result otherwise")).toHaveValue(/light rain/);
    await chooseKind(opened, "Sequence");
    await expect(field(opened, "Result of step 1")).toHaveValue("a step");
    await chooseKind(opened, "Schema");
    await expect(field(opened, "Seed")).toHaveValue("42");
  }
  await chooseKind(other, "Function");
  expect(engines).toEqual([]);
  await expect(await tryOn(other)).toContainText("a function");
  expect(engines).toHaveLength(1);
});

test("a fixed value of 5 MB can be pasted, edited and tried", async ({ app }) => {
  const rows = Array.from({ length: 100_000 }, (_, id) => ({ id, name: "a row of a very long result set" }));
  await openTab(app, "Mock");
  await app.pasteInEditor(JSON.stringify(rows));
  await app.page.keyboard.press("ControlOrMeta+Home");
  await app.page.keyboard.type("edited");
  await expect((await tryOn(app)).getByRole("figure")).toContainText('edited[{"id":0');
});

test("Run says how many calls are left", async ({ app }) => {
  await openTab(app, "Mock");
  await field(app, "Delay in ms").fill("600000");
  await app.send("What's the weather in Rome, Oslo and Lima?");
  await app.button("Run").click();
  await expect(app.conversation).toContainText("Working… 3 calls to go.");
  await app.press("Stop");
  await expect(app.conversation).toContainText("3 calls are waiting.");
});
