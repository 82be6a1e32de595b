import { setTimeout as sleep } from "node:timers/promises";
import { expect, type Page } from "@playwright/test";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { openSession, type Stage } from "../harness/our-app";
import { watchPaint } from "../harness/paint-watch";
import { atMost, figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { readTrace, TRACE_CATEGORIES } from "../harness/trace";
import { TOOLS } from "../keystroke/tools";

const ORDERS = Array.from({ length: 100_000 }, (_, id) => ({ id, note: `Order ${id * 7919} is on its way` }));
const CASES = [
  { name: "1 tool", tools: TOOLS.slice(0, 1), result: "[]" },
  { name: "3,000 tools", tools: TOOLS, result: "[]" },
  { name: "a 5 MB result", tools: TOOLS.slice(0, 1), result: JSON.stringify(ORDERS) },
];
const MARK = "recount";
const LOOP_TIME_LIMIT_MS = 60_000;
/** For the estimate that follows the loop, which leaves the main thread idle while it runs. */
const SETTLE_MS = 3000;

export async function measureContext(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const rows: Row[] = [];
  for (const measured of CASES) {
    const runs = await repeat(3, () => timeRecount({ browser, appUrl: app.url }, measured));
    const work = `Recount with ${measured.name}`;
    rows.push(
      figure({ work: `${work}: from a key to the bar`, unit: "ms", ours: median(runs, (run) => run.shownMs) }),
      atMost(50, { work: `${work}: longest task`, unit: "ms", ours: median(runs, (run) => run.longestMs) }),
    );
  }
  return rows;
}

async function timeRecount(
  { browser, appUrl }: Stage,
  { tools, result }: (typeof CASES)[number],
): Promise<{ shownMs: number; longestMs: number }> {
  await using page = await coldPage(browser);
  const mock = { kind: "fixed", text: result, isError: false } as const;
  const app = await openSession(page, appUrl, { tools, mock, message: "Get the orders." });
  await app.button("Run").click();
  await expect(app.modelTurns).toHaveCount(2, { timeout: LOOP_TIME_LIMIT_MS });
  await app.idle();
  await app.message.click();
  await sleep(SETTLE_MS);
  await untilIdle(page);

  await browser.startTracing(page, { categories: TRACE_CATEGORIES });
  await page.evaluate((mark) => void performance.mark(mark), MARK);
  const shownMs = await untilBarChanges(page);
  const { markMs, mainTasks } = readTrace(String(await browser.stopTracing()), MARK);
  const durations = mainTasks.filter(({ startMs }) => startMs > markMs).map(({ durationMs }) => durationMs);
  return { shownMs, longestMs: Math.max(...durations) };
}

/** One letter in the empty box is a message of one token, and four around it. */
async function untilBarChanges(page: Page): Promise<number> {
  const selector = "[aria-label=Tools] button[aria-haspopup]:has(.font-semibold)";
  const [, before] = /Messages (\d+)/.exec(await page.locator(selector).innerText()) ?? [];
  const painted = await watchPaint(page, { selector, text: `Messages ${Number(before) + 5}` });
  await page.keyboard.press("a");
  return painted();
}
