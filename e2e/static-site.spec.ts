import { execFile } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { serve } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { runModelFile } from "./support/browser-model";
import { expect, test } from "./support/fixtures";
import { tinyModel } from "./support/tiny-model";

const SITE = "test-results/site";

test("the export works alone, from a plain file server under a base path", async ({ freshBrowser }) => {
  test.setTimeout(600_000);
  const env = { ...process.env, TOOLFIDDLE_BASE_PATH: "/fiddle", TOOLFIDDLE_OUT_DIR: `${SITE}/fiddle` };
  await promisify(execFile)(process.execPath, ["--import", "tsx", "scripts/build.ts"], { env });
  const missing = [];
  const files = new Hono().use(serveStatic({ root: SITE })).notFound((context) => {
    missing.push(context.req.path);
    return context.text("Not found", 404);
  });
  const server = serve({ fetch: files.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  try {
    const address = `http://127.0.0.1:${server.address().port}/fiddle/`;
    const app = await freshBrowser(address);
    await app.press("Run");
    await expect(app.calls).toContainText("Schema passed");
    const link = await app.shareLink();
    expect(link.startsWith(`${address}#s=`)).toBe(true);

    const other = await freshBrowser(link);
    await expect(other.modelTurns.last()).toContainText("light rain");
    await other.pasteInEditor('{"name": "t", "parameters": {"type": "dict"}}');
    await expect(other.tools.getByRole("status")).toContainText('"object"');

    await app.page.getByRole("link", { name: "Learn", exact: true }).click();
    await app.page.getByRole("link", { name: /Be the code/ }).click();
    await expect(app.page).toHaveURL(`${address}learn/be-the-code/`);
    await app.press("Send");
    await app.reload();
    await expect(app.page.getByRole("region", { name: "Lesson" })).toContainText("waits at Execution");
    await app.page.getByRole("link", { name: "Playground" }).click();
    await expect(app.modelTurns.last()).toContainText("light rain");

    await runModelFile(app, tinyModel());
    await app.send("Does light rain fall?");
    await expect(app.modelTurns.last()).toContainText("It rains.");
    expect(missing).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
