import type { Browser, Page } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { INSPECTOR, startInspector } from "../harness/inspector";
import { openInspectorTools, serverConfig } from "../harness/inspector-tools";
import { measurePress } from "../harness/meter";
import { timeLoad } from "../harness/paint-watch";
import { figure, type Row, timesLess } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { TOOLS } from "../keystroke/tools";
import { expectBothEnds } from "../result/ends";
import { type Orders, ordersOf, TOOL } from "../result/orders";
import { measureInspectorResult } from "../result/peer-page";

/** Both apps start the same stdio server from the same file. */
export async function measureMcp(): Promise<Row[]> {
  await using browser = await launchBrowser();
  return [await listingRow(browser), await resultRow(browser), await largeResultRow(browser)];
}

async function listingRow(browser: Browser): Promise<Row> {
  const config = serverConfig(TOOLS, "");
  using app = await startToolfiddle(["--mcp-config", config]);
  using inspector = await startInspector(["--config", config]);
  const timed = async (selector: string, open: (page: Page) => Promise<unknown>): Promise<number> => {
    await using page = await coldPage(browser);
    await untilIdle(page);
    return await timeLoad(page, { selector, text: TOOLS[0]?.name }, () => open(page));
  };
  const runs = await repeat(5, async () => ({
    ours: await timed("[role=dialog] label", (page) => page.goto(app.url)),
    peer: await timed("button", (page) => openInspectorTools(page, inspector.url)),
  }));
  return comparisonOf("MCP: from the address to a list of 3,000 tools", runs);
}

async function resultRow(browser: Browser): Promise<Row> {
  const orders = ordersOf(100_000, "laid out");
  const config = serverConfig([TOOL], orders.text);
  using app = await startToolfiddle(["--mcp-config", config]);
  using inspector = await startInspector(["--config", config]);
  const runs = await repeat(3, async () => ({
    ours: await timeCall(browser, app.url, orders),
    peer: (await measureInspectorResult(browser, inspector.url, orders)).elapsedMs,
  }));
  return comparisonOf("MCP: a call with a 100 KB result", runs);
}

async function largeResultRow(browser: Browser): Promise<Row> {
  const orders = ordersOf(5_000_000, "laid out");
  using app = await startToolfiddle(["--mcp-config", serverConfig([TOOL], orders.text)]);
  const runs = await repeat(3, () => timeCall(browser, app.url, orders));
  return figure({ work: "MCP: a call with a 5 MB result", unit: "ms", ours: median(runs, (ms) => ms) });
}

async function timeCall(browser: Browser, url: string, orders: Orders): Promise<number> {
  await using page = await coldPage(browser);
  await page.goto(url);
  const app = new Playground(page);
  await app.button("Select all").click();
  await app.button("Add 1 tool").click();
  await app.send(TOOL.description);
  await app.button("Approve").waitFor();
  await untilIdle(page);
  const selector = `figure[aria-label="Returned by ${TOOL.name}"]`;
  const { elapsedMs } = await measurePress(browser, page, "Approve", { selector, text: orders.firstId });
  await expectBothEnds(page.locator(selector), orders);
  return elapsedMs;
}

function comparisonOf(work: string, runs: { ours: number; peer: number }[]): Row {
  const ours = median(runs, (run) => run.ours);
  return timesLess(2, { work, unit: "ms", ours, peerName: INSPECTOR, peer: median(runs, (run) => run.peer) });
}
