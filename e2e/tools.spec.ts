import { expect, test } from "./support/fixtures";

const sentTools = async (app) => {
  await app.press((await app.modelTurns.count()) ? "Retry" : "Send");
  return JSON.parse(await app.requestBody()).tools?.map((tool) => tool.function);
};

test("tools are added, duplicated, renamed, switched off, deleted and brought back", async ({ app }) => {
  await app.button("Duplicate tool").click();
  await app.button("Rename tool").click();
  await app.page.keyboard.type("get_forecast\n");
  await expect(app.tools.locator(".view-lines")).toContainText('"get_forecast"');
  await app.button("Add tool").click();
  await app.tools.getByLabel("Offer get_weather to the model").uncheck();
  expect((await sentTools(app)).map(({ name }) => name)).toEqual(["get_forecast", "new_tool"]);

  await app.button("get_forecast").click();
  await app.button("Delete tool").click();
  await expect(app.button("get_forecast")).toHaveCount(0);
  await app.button("Undo").click();
  expect((await sentTools(app)).map(({ name }) => name)).toEqual(["get_forecast", "new_tool"]);
  await app.tools.getByRole("tab", { name: "Mock" }).click();
  await expect(app.tools.locator(".view-lines")).toContainText("light");
});

test("the editor completes JSON Schema and marks errors as you type", async ({ app }) => {
  await app.pasteInEditor('{"name": "t", "parameters": {"type": "object", "properties": {"n": {}}}}');
  const { keyboard } = app.page;
  for (let brace = 0; brace < 4; brace++) await keyboard.press("ArrowLeft");
  await keyboard.type('"exclusiveMi');
  await expect(app.page.locator(".suggest-widget")).toContainText("exclusiveMinimum");

  await app.pasteInEditor('{"name": "t", "parameters": {"type": "object", "properties": {"n": {"type": "int"}}}}');
  await expect(app.tools.getByRole("status")).toContainText('"integer"');
  await expect(app.tools.locator(".squiggly-error")).toHaveCount(1);
});

test("quick typing reaches the definition whole", async ({ app }) => {
  await app.pasteInEditor('{"name": "t", "description": ""}');
  await app.page.keyboard.press("ArrowLeft");
  await app.page.keyboard.press("ArrowLeft");
  const description = "Looks up the weather for any city in the world and says how warm it is";
  await app.page.keyboard.type(description);
  expect(await sentTools(app)).toEqual([{ name: "t", description }]);
});

test("a broken definition is kept through a reload, and stops Send with its cause", async ({ app }) => {
  await app.pasteInEditor('{"name": "half", "parameters": {');
  await expect(app.tools.getByRole("status")).toContainText("a closing } is expected");
  await expect(app.page.getByText("Saved", { exact: true })).toBeVisible();
  await app.reload();
  await app.press("Send");
  await expect(app.alert).toContainText("The tool half cannot be read");
  await app.tools.getByLabel("Offer half to the model").uncheck();
  expect(await sentTools(app)).toBeUndefined();
});

const SCHEMA = {
  type: "object",
  $defs: { Id: { type: "integer" } },
  properties: { id: { $ref: "#/$defs/Id" } },
  "x-own": 1,
};

test("a pasted list in mixed shapes becomes tools with every keyword", async ({ app }) => {
  const list = [
    { type: "function", function: { name: "chat", strict: true, parameters: SCHEMA } },
    { type: "function", name: "responses", parameters: SCHEMA },
    { name: "anthropic", input_schema: SCHEMA },
    { functionDeclarations: [{ name: "gemini", parametersJsonSchema: SCHEMA }] },
    { name: "mcp", inputSchema: SCHEMA, annotations: { readOnlyHint: true } },
  ];
  await app.pasteInEditor(JSON.stringify(list));
  await expect(app.page.getByText("Split into 5 tools.")).toBeVisible();
  const sent = await sentTools(app);
  expect(sent.map(({ name }) => name)).toEqual(["chat", "responses", "anthropic", "gemini", "mcp"]);
  expect(sent.map(({ parameters }) => parameters)).toEqual(Array(5).fill(SCHEMA));
  expect(sent[0].strict).toBe(true);
  await expect(app.wire).toContainText("annotations is left out");
});

test("a schema as Python prints it is imported, and the simulated model calls it", async ({ app }) => {
  await app.importText(
    "{'description': 'Look up an order.', 'properties': {'order_id': {'title': 'Order Id', 'type': 'integer'}}, 'required': ['order_id'], 'title': 'GetOrder', 'type': 'object', 'additionalProperties': False}",
  );
  await expect(app.button("GetOrder")).toBeVisible();
  await app.send("Look up order 4412");
  await expect(app.calls).toHaveAccessibleName("Call GetOrder");
  await expect(app.calls.getByRole("definition")).toHaveText("4412");
});

test("a file dropped anywhere is imported", async ({ app }) => {
  const dataTransfer = await app.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['[{"name": "dropped"}]'], "tools.json"));
    return transfer;
  });
  await app.conversation.dispatchEvent("drop", { dataTransfer });
  await expect(app.button("dropped")).toBeVisible();
});

test("a paste that cannot be read says where, and stays in the box", async ({ app }) => {
  await app.importText('{\n"name" "x"}');
  await expect(app.dialog.getByRole("alert")).toContainText("line 2, column 8: a colon is expected");
  await expect(app.dialog.getByRole("textbox")).toHaveValue('{\n"name" "x"}');
});

test("a pane whose code is still loading takes no input, and then works", async ({ app }) => {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await app.page.route("**/*.js", async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("Duplicate tool")) await released;
    await route.fulfill({ response });
  });
  await app.page.reload({ waitUntil: "commit" });
  await expect(app.message).toBeEnabled();
  await expect(app.tools.locator("[inert]")).toHaveCount(1);
  release();
  await app.button("Duplicate tool").click();
  await expect(app.button("get_weather_2")).toBeVisible();
  await app.page.unrouteAll({ behavior: "ignoreErrors" });
});

test("the editor is coloured in both schemes, also in a browser that is never idle", async ({ app }) => {
  await app.page.addInitScript(() => {
    window.requestIdleCallback = () => 0;
  });
  await app.reload();
  const key = app.tools.locator(".view-line").getByText('"required"');
  for (const colorScheme of ["light", "dark"] as const) {
    await app.page.emulateMedia({ colorScheme });
    const colour = await app.page.evaluate(() => {
      const sample = document.body.appendChild(document.createElement("span"));
      sample.style.color = "var(--color-key)";
      return getComputedStyle(sample).color;
    });
    await expect(key).toHaveCSS("color", colour);
  }
});
