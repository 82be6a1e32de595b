import { expect, test } from "./support/fixtures";
import { linkWith, SEARCH_DOCS } from "./support/sessions";

const withQuery = (query, fields = {}) => ({
  ...SEARCH_DOCS,
  parameters: { type: "object", properties: { query }, required: ["query"] },
  ...fields,
});

const toolsOf = (definitions) =>
  definitions.map((definition, id) => ({ id, definition: JSON.stringify(definition, null, 2), enabled: true }));

const editorText = (app) => app.tools.locator(".view-lines");
const cellsOf = (app, name) => app.dialog.getByRole("row", { name }).getByRole("gridcell");

test("a fault is underlined once, explained on hover, and mended by a quick fix that can be undone", async ({
  origin,
  freshBrowser,
}) => {
  const app = await freshBrowser(linkWith(origin, { definition: withQuery({ type: "list[str]" }) }));
  const { page } = app;
  await expect(app.tools.locator(".squiggly-error")).toHaveCount(1);
  await expect(app.tools.getByText("1 error")).toBeVisible();
  // Monaco loads its hovers when it is first idle or pointed at.
  await expect(async () => {
    await app.message.hover();
    await editorText(app).getByText('"list[str]"').hover();
    await expect(page.locator(".marker")).toContainText("which JSON Schema does not know", { timeout: 2000 });
  }).toPass();
  await expect(page.locator(".marker")).toContainText("schema/unknown-type");

  await app.button("Show where").click();
  await page.keyboard.press("ControlOrMeta+.");
  await expect(page.locator(".action-widget").first()).toContainText('Change it to "array" with items');
  await page.keyboard.press("Enter");
  await expect(editorText(app)).toContainText('"items"');
  await expect(app.tools.locator(".squiggly-error")).toHaveCount(0);
  await expect(app.tools.getByRole("status")).toBeEmpty();

  await page.keyboard.press("ControlOrMeta+z");
  await expect(editorText(app)).not.toContainText('"items"');
  await expect(app.tools.locator(".squiggly-error")).toHaveCount(1);
});

test("the status line's button mends one finding after another, the gravest first", async ({
  origin,
  freshBrowser,
}) => {
  const app = await freshBrowser(
    linkWith(origin, { definition: withQuery({ type: "str" }, { name: "docs.search", description: "" }) }),
  );
  await expect(app.tools.locator(".squiggly-warning")).toHaveCount(1);
  await expect(app.tools.locator(".squiggly-info")).toHaveCount(1);
  await app.button('Change it to "string"').click();
  await expect(app.tools.getByText("1 warning")).toBeVisible();
  await app.button("Rename it to docs_search").click();
  await expect(app.tools.getByRole("status")).toContainText("docs_search has no description");
  await expect(app.tools.getByText("1 warning")).toHaveCount(0);
});

test("findings follow the session's format", async ({ origin, freshBrowser }) => {
  const definition = { ...SEARCH_DOCS, strict: true };
  const app = await freshBrowser(
    linkWith(origin, { definition, connection: { kind: "simulated", wire: "anthropic" } }),
  );
  await expect(app.tools.getByText("3 errors")).toBeVisible();
  await expect(app.tools.getByRole("status")).toContainText("Anthropic refuses that");
});

test("a traced argument lights up its own branch of a union", async ({ origin, freshBrowser }) => {
  const branch = (kind) => ({ properties: { kind: { const: kind }, age: { title: `${kind} years` } } });
  const app = await freshBrowser(
    linkWith(origin, { definition: { name: "pet", parameters: { anyOf: [branch("cat"), branch("dog")] } } }),
  );
  const { page } = app;
  await app.writeTurn("", [["pet", '{"kind":"dog","age":3}']]);
  await app.button("age", app.calls.last()).click();
  const topOf = async (part) => Math.round((await part.boundingBox()).y);
  const dogLine = page.locator(".view-line", { hasText: "dog years" });
  await expect.poll(async () => (await topOf(page.locator(".traced-schema").nth(1))) - (await topOf(dogLine))).toBe(0);
});

test("the grid shows each provider's outcome, its reasons and their fixes", async ({ origin, freshBrowser }) => {
  const tools = toolsOf([
    withQuery({ type: "string" }, { name: "docs.search" }),
    withQuery(
      { type: "string", maxLength: 80 },
      { name: "find_order", description: "Look up a purchase.", title: "F" },
    ),
  ]);
  const app = await freshBrowser(linkWith(origin, { tools }));
  await app.button("Providers").click();
  const reasons = app.dialog.getByRole("region", { name: "Reasons" });
  await expect(cellsOf(app, "docs.search")).toHaveText(["rejected", "rejected*", ...Array(5).fill("accepted")]);
  await expect(app.dialog).toContainText("Mistral, llama.cpp, LM Studio and vLLM accept is not known");

  await cellsOf(app, "find_order").last().click();
  await expect(reasons).toContainText("Ollama drops maxLength from query");
  await expect(reasons).toContainText("title is left out");

  await cellsOf(app, "docs.search").first().click();
  await expect(reasons).not.toContainText("second-hand");
  await app.page.keyboard.press("ArrowRight");
  await expect(reasons).toContainText("second-hand");
  await app.button("Rename it to docs_search", reasons).click();
  await expect(cellsOf(app, "docs_search")).toHaveText(Array(7).fill("accepted"));
  await app.button("Undo the fix").click();
  await expect(cellsOf(app, "docs.search").first()).toHaveText("rejected");
});

test("the grid of a long list draws only the rows in view, and names the caps on the list", async ({
  origin,
  freshBrowser,
}) => {
  const shelves = Array.from({ length: 600 }, (_, n) => ({
    ...SEARCH_DOCS,
    name: `shelf_${n}`,
    description: `Row ${n}`,
  }));
  const app = await freshBrowser(linkWith(origin, { tools: toolsOf(shelves) }));
  await app.button("Providers").click();
  await expect(app.dialog.getByRole("region", { name: "Reasons" })).toContainText("600 tools, which is more than 512");
  expect(await app.dialog.getByRole("row").count()).toBeLessThan(30);
  await app.dialog.getByRole("rowgroup").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await expect(cellsOf(app, "shelf_599").last()).toHaveText("changed");
});
