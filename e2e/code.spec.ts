import { startModel } from "./programs/model-server";
import { createWorkspace } from "./programs/workspace";
import { expect, test } from "./support/fixtures";
import { linkWith } from "./support/sessions";

const codeOf = (app) => app.wire.getByRole("figure", { name: "Exported code" });

async function show(app, kind?: string) {
  await app.wire.getByRole("tab", { name: "Code" }).click();
  if (kind) await app.button(kind, app.wire).click();
  return codeOf(app);
}

test("curl follows the selected request, and holds its exact body", async ({ app }) => {
  const code = await show(app);
  await expect(code).toContainText("weather in Paris");
  await expect(app.wire.getByRole("list", { name: "Things to know" })).toContainText(
    "The simulated model lives in this page",
  );
  await app.press("Run");
  await expect(code).toContainText("light rain");

  await app.button("Earlier exchange").click();
  await expect(code).not.toContainText("light rain");
  await app.button("Copy the code").click();
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain((await app.requestBody()).replaceAll("'", "'\\''"));
});

test("a downloaded program holds no key, and finishes the loop", async ({ app }) => {
  const [model, workspace] = await Promise.all([startModel("openai-chat"), createWorkspace()]);
  try {
    await app.connect(`${model.origin}/v1`, { "API key": "sk-typed-into-the-page-1234" });
    for (const [kind, mark] of [
      ["TypeScript", "new OpenAI"],
      ["AI SDK", "streamText"],
    ]) {
      await expect(await show(app, kind)).toContainText(mark);
      const text = await app.downloadFrom(app.button("Download tool-loop.mts"));
      expect(text).not.toContain("sk-typed");
      const { stdout } = await workspace.run({ text, language: "typescript", fileName: "tool-loop.mts", notes: [] });
      expect(stdout).toContain("light rain");
      expect(model.take()).toHaveLength(2);
    }
  } finally {
    model.close();
    await workspace.remove();
  }
});

test("the code follows edits, and says what stops it", async ({ app }) => {
  const code = await show(app, "Python");
  await app.message.fill("Is it raining in <b>Oslo</b>?");
  await expect(code).toContainText('"Is it raining in <b>Oslo</b>?"');
  await app.configure({ Provider: "anthropic" });
  await expect(code).toContainText("from anthropic import Anthropic");
  await app.pasteInEditor('{"name": "half",');
  await expect(app.wire).toContainText("The tool half cannot be read");
});

test("3,000 tools export in each shape, with only what is visible in the page", async ({ origin, freshBrowser }) => {
  const tools = Array.from({ length: 3000 }, (_, id) => ({
    id,
    enabled: true,
    definition: JSON.stringify({
      name: `tool_${id}`,
      parameters: { type: "object" },
      annotations: { readOnlyHint: true },
    }),
  }));
  const app = await freshBrowser(linkWith(origin, { tools }));
  const code = await show(app, "Tools");
  await expect(code).toContainText('"function"');
  await app.button("MCP", app.wire).click();
  await expect(code).toContainText('"readOnlyHint"');
  await expect(code).not.toContainText("tool_2999");
  expect(JSON.parse(await app.downloadFrom(app.button("Download tools.json"))).tools).toHaveLength(3000);
});
