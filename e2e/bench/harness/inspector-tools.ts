import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";
import { startInspector } from "./inspector";
import { installPeer, scratchFolder } from "./peers";
import type { RunningServer } from "./server-process";

const MCP_SERVER = fileURLToPath(new URL("mcp-server.mjs", import.meta.url));

/** In MCP's shape, which Toolfiddle reads too. */
export interface McpTool {
  name: string;
  description: string;
  inputSchema: object;
  outputSchema?: object;
}

export function startInspectorWith(tools: McpTool[], resultText: string): Promise<RunningServer> {
  return startInspector(["--config", serverConfig(tools, resultText)]);
}

/** The path of a file that names one MCP server, on stdio, which answers every call with this text. */
export function serverConfig(tools: McpTool[], resultText: string): string {
  const folder = scratchFolder("mcp-server");
  const offerFile = join(folder, "offer.json");
  const configFile = join(folder, "config.json");
  const bench = { command: process.execPath, args: [MCP_SERVER, installPeer("inspector"), offerFile] };
  writeFileSync(offerFile, JSON.stringify({ tools, resultText }));
  writeFileSync(configFile, JSON.stringify({ mcpServers: { bench } }));
  return configFile;
}

/** Connects to the server and shows its tools. */
export async function openInspectorTools(page: Page, url: string): Promise<void> {
  await page.goto(url);
  // The switch's input lies under its drawing.
  await page.getByRole("switch", { name: /^Connect or disconnect/ }).click({ force: true });
  await page.getByRole("banner").getByText("Tools", { exact: true }).click();
  await page.getByText(/^Tools \([1-9]/).waitFor();
}
