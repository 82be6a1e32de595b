import { startEverything } from "../mcp/everything";
import { linkWith } from "../sessions";
import { chooseTab, editorIsReady, type Scene, says } from "./stage";

const DOCKS = `openapi: 3.0.3
info: { title: City bikes }
paths:
  /docks/{dock}/bikes:
    get:
      operationId: countBikes
      summary: Count the free bikes at a dock.
      tags: [docks]
      parameters: [{ name: dock, in: path, schema: { type: integer } }, { name: Authorization, in: header }]
  /rides:
    post: { operationId: startRide, tags: [rides], requestBody: { $ref: "rides.yaml#/NewRide" } }
    delete: { operationId: endRide, summary: End the current ride., tags: [rides] }
`;

const theTabsOfATool: Scene = async ({ origin, open, show }) => {
  const app = await open(linkWith(origin));
  await chooseTab(app.tools, "Mock");
  for (const kind of ["Fixed", "Cases", "Sequence", "Schema", "Function"]) {
    await app.button(kind, app.tools).click();
    await show(app, `${kind.toLowerCase()} mock`, "Tools");
  }
  for (const tab of ["Permission", "Contract"]) {
    await chooseTab(app.tools, tab);
    await show(app, tab.toLowerCase(), "Tools");
  }
  await app.tools.getByRole("button", { name: /^Suggest/ }).click();
  await show(app, "contract with rows", "Tools");
};

const toolsAtFault: Scene = async ({ origin, open, show }) => {
  const parameters = { type: "object", properties: { query: { type: "str" } }, required: ["text"] };
  const app = await open(linkWith(origin, { definition: { name: "docs.search", parameters } }));
  await editorIsReady(app.tools);
  await says(app.tools, "error");
  await show(app, "definition with findings", "Tools");
  await app.button("Providers").click();
  await says(app.dialog, "rejected");
  await show(app, "providers");
  await app.button("Close").click();
  await app.pasteInEditor('{"name": "search", "parameters": ]');
  await says(app.tools, "cannot be estimated");
  await show(app, "unreadable definition", "Tools");
  await app.button("Delete tool").click();
  await show(app, "no tools", "Tools");
  await app.button("Providers").click();
  await says(app.dialog, "tool");
  await show(app, "providers with no tools");
};

const toolsFromElsewhere: Scene = async ({ origin, open, show }) => {
  const app = await open(origin);
  await app.importText(DOCKS);
  await app.button("Notes on countBikes").click();
  await show(app, "OpenAPI picker");
  await app.button("Close").click();
  const server = await startEverything();
  try {
    await app.button("MCP").click();
    await app.dialog.getByLabel("Server URL").fill(server.url);
    await show(app, "MCP before connecting");
    await app.button("Connect").click();
    await app.dialog.getByRole("checkbox", { name: /^get-sum/ }).check();
    await show(app, "MCP picker");
    await app.dialog.getByRole("button", { name: /^Add \d/ }).click();
    await app.send("Get the sum of 2 and 40");
    await says(app.calls, "Really call get-sum");
    await show(app, "real call that awaits approval", "Conversation");
    await app.press("Approve");
    await app.button("JSON-RPC").click();
    await says(app.wire, "tools/call");
    await show(app, "MCP messages", "Wire");
  } finally {
    await server.stop();
  }
};

export const TOOL_SCENES = {
  "the tabs of a tool": theTabsOfATool,
  "tools at fault": toolsAtFault,
  "tools from elsewhere": toolsFromElsewhere,
};
