import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "./support/command";
import { test as base, expect } from "./support/fixtures";
import { startEverything } from "./support/mcp/everything";

const FILESYSTEM = "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js";
const node = (rest) => `"${process.execPath}" ${rest}`;

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern
  async everything({}, use) {
    const server = await startEverything();
    await use(server);
    await server.stop();
  },
  async launched({ freshBrowser }, use) {
    const commands = [];
    await use(async (...args) => {
      commands.push(await launch(args));
      return { app: await freshBrowser(commands.at(-1).url), command: commands.at(-1) };
    });
    await Promise.all(commands.map((command) => command.stop()));
  },
});

async function connect(app, url, header) {
  await app.button("MCP").click();
  await app.dialog.getByLabel("Server URL").fill(url);
  if (header) {
    await app.button("Add header").click();
    await app.dialog.getByLabel("Header name").fill(header);
  }
  await app.button("Connect").click();
}

async function addTools(app, ...names) {
  for (const name of names) {
    await app.dialog.getByLabel("Filter by text").fill(name);
    await app.dialog.getByRole("checkbox", { name: new RegExp(`^${name}( |$)`) }).check();
  }
  await app.dialog.getByRole("button", { name: /^Add \d/ }).click();
}

async function writeCall(app, name, argumentsText) {
  await app.message.fill("Go on.");
  await app.writeTurn("", [[name, argumentsText]]);
}

const traffic = (app) => app.wire.getByRole("figure", { name: "MCP messages" });
const result = (app, name) => app.conversation.getByRole("figure", { name: `Returned by ${name}` });

test("the loop runs on server-everything over HTTP, and its link works without the server", async ({
  app,
  everything,
  freshBrowser,
}) => {
  await connect(app, everything.url, "Authorization: Bearer planted-12345");
  await expect(app.dialog.getByRole("listitem").first()).toContainText("revision 2025-11-25");
  await addTools(app, "get-sum");
  await app.send("Get the sum of 2 and 40");
  await app.press("Run");
  await expect(app.calls).toContainText("Really call get-sum");
  await expect(result(app, "get-sum")).toHaveCount(0);

  await app.press("Approve");
  await expect(result(app, "get-sum")).toContainText("The sum of 2 and 40 is 42.");
  await expect(app.calls).toContainText("from MCP");
  await app.button("JSON-RPC").click();
  await expect(traffic(app)).toContainText(/"method": "tools\/call".*"a": 2.*received.*is 42/s);
  await app.button("Keep as a mock").click();
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("42");

  const link = await app.shareLink();
  await app.reload();
  expect(await app.storedText()).not.toContain("planted");
  await expect(app.tools.getByLabel("Call it without asking")).toHaveCount(0);
  await app.button("get-sum", app.tools).click();
  await expect(app.tools.getByLabel("Call it without asking")).not.toBeChecked();

  await everything.stop();
  const guest = await freshBrowser(link);
  const contacted = [];
  guest.page.context().on("request", (request) => request.url().startsWith(everything.url) && contacted.push(request));
  await guest.button("JSON-RPC").click();
  await expect(traffic(guest)).toContainText("is 42");
  await guest.button("Start over").click();
  await guest.send("Get the sum of 2 and 40");
  await guest.press("Run");
  await expect(guest.calls).toContainText("mocked");
  await expect(guest.modelTurns.last()).toContainText("42");
  expect(contacted).toEqual([]);
});

test("a corrected address takes the place of the one that failed", async ({ app, everything }) => {
  await connect(app, `${everything.url}x`);
  await expect(app.alert).toContainText("HTTP 404");
  await app.button("Address and headers").click();
  await app.dialog.getByLabel("Server URL").fill(everything.url);
  await app.button("Connect", app.dialog.getByRole("form")).click();
  await expect(app.dialog.getByRole("list", { name: "Servers" }).getByRole("listitem")).toHaveText([/revision/]);
});

test("structured content, images and errors arrive as such, and a dead server is named", async ({
  app,
  everything,
}) => {
  await connect(app, everything.url);
  await addTools(app, "get-structured-content", "get-tiny-image", "echo");
  await app.message.fill("Go on.");
  await app.writeTurn("", [
    ["get-structured-content", '{"location":"Chicago"}'],
    ["get-tiny-image", "{}"],
    ["echo", '{"message":5}'],
    ["echo", '{"message":"late"}'],
  ]);
  for (const position of [0, 1, 2]) {
    await app.button("Approve", app.calls.nth(position)).click();
    await expect(app.calls.nth(position)).toContainText("from MCP");
  }
  await expect(app.calls.nth(0)).toContainText(/structuredContent.*Output schema passed.*temperature/s);
  await expect(app.calls.nth(1).getByRole("img")).toHaveJSProperty("naturalWidth", 20);
  await expect(app.calls.nth(2).getByText("error", { exact: true })).toBeVisible();

  await everything.stop();
  await app.button("Approve").click();
  await expect(app.alert).toContainText(/gave no result for echo.*could not be reached/);
  await app.press("Run");
  await expect(app.alert).toContainText("not connected");
});

test("the loop runs on server-filesystem over stdio, and nothing is written before approval", async ({ launched }, {
  outputDir,
}) => {
  const folder = join(outputDir, "my files");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "note.txt"), "The gate code is in the blue book.");
  const { app } = await launched("--mcp", node(`${FILESYSTEM} "${folder}"`));
  await addTools(app, "read_text_file", "write_file");
  await app.send(`Read the text file at path "${join(folder, "note.txt")}"`);
  await expect(app.calls).toContainText("only reads");
  await app.calls.getByLabel("Call it without asking").check();
  await app.button("Approve").click();
  await expect(result(app, "read_text_file")).toContainText("blue book");
  await expect(app.tools.getByLabel("Call it without asking")).toBeChecked();
  await app.press("Run");
  await expect(app.modelTurns.last()).toContainText("blue book");

  const path = join(folder, "new.txt");
  await writeCall(app, "write_file", JSON.stringify({ path, content: "Hello" }));
  await app.reload();
  await app.press("Run");
  await expect(app.calls.last()).toContainText("may change or delete");
  expect(existsSync(path)).toBe(false);
  await app.button("Approve").click();
  await expect(result(app, "write_file")).toBeVisible();
  expect(readFileSync(path, "utf8")).toBe("Hello");
});

test("a name with a dot is mapped both ways, and an opened session inherits no connection or leave", async ({
  launched,
}, { outputDir }) => {
  const mcpServers = { shop: { command: process.execPath, args: ["e2e/support/mcp/stateless-server.mjs"] } };
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(join(outputDir, "mcp.json"), JSON.stringify({ mcpServers }));
  const { app } = await launched("--mcp-config", join(outputDir, "mcp.json"));
  await expect(app.dialog).toContainText("revision 2026-07-28");
  await addTools(app, "orders_find");
  await expect(app.tools).toContainText("where it is named orders.find");
  await app.tools.getByLabel("Call it without asking").check();
  await app.send("Find the order with number 7");
  expect(await app.requestBody()).toContain('"name":"orders_find"');
  const link = await app.shareLink();
  await app.press("Step");
  await expect(app.calls).toContainText(/called as orders\.find.*7 shipped/s);

  await app.importText(link);
  await expect(result(app, "orders_find")).toHaveCount(0);
  await app.press("Run");
  await expect(app.alert).toContainText("not connected");
  await app.button("MCP servers").click();
  await app.button("Connect").click();
  await expect(app.dialog.getByText("connected", { exact: true })).toBeVisible();
  await app.button("Close").click();
  await app.press("Run");
  await expect(app.alert).toContainText("waiting for you to approve");
});

test("a hanging call can be stopped, a death is explained, and every process ends with the command", async ({
  launched,
}) => {
  const { app, command } = await launched("--mcp", node("e2e/support/mcp/unruly-server.mjs stubborn"));
  await addTools(app, "babble", "die", "pids");
  await app.message.fill("Go on.");
  await app.writeTurn("", [
    ["babble", "{}"],
    ["die", "{}"],
    ["pids", "{}"],
  ]);
  await app.button("Approve", app.calls.nth(0)).click();
  await expect(app.calls.nth(0)).toContainText("not JSON-RPC: Debug: about to work");
  await app.press("Stop");
  await expect(app.calls.nth(0)).toContainText("again?");
  await app.button("Approve", app.calls.nth(1)).click();
  await expect(app.alert).toContainText(/exit code 3.*Out of cheese/s);

  await app.button("MCP servers").click();
  await app.button("Connect").click();
  await app.button("Close").click();
  await app.button("Approve", app.calls.nth(2)).click();
  const pids = JSON.parse(await result(app, "pids").textContent());
  expect(pids.filter(isRunning)).toHaveLength(2);
  await command.stop();
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
});

function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, an ended process stays as a zombie.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
