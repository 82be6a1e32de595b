import { spawnSync } from "node:child_process";
import { expect, type Page } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import type { Stage } from "../harness/our-app";
import { watchPaint } from "../harness/paint-watch";
import { atMost, figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { BIN, startToolfiddle } from "../harness/server-process";
import { longRequest, UNANSWERED_ID } from "./long-request";

const SIZES = [20, 500, 1000, 2000];
const SCROLL = { steps: 120, pixels: 120 };

export async function measureImports(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const rows: Row[] = [];
  for (const size of SIZES) {
    const text = longRequest(size);
    const work = `${size.toLocaleString("en-US")} messages`;
    const runs = await repeat(3, () => openAndScroll({ browser, appUrl: app.url }, text));
    const checks = await repeat(3, async () => timeCheck(text));
    rows.push(
      figure({ work: `${work}: until the fault is shown`, unit: "ms", ours: median(runs, (run) => run.openMs) }),
    );
    rows.push(figure({ work: `${work}: toolfiddle check`, unit: "ms", ours: median(checks, (ms) => ms) }));
    if (size !== SIZES.at(-1)) continue;
    rows.push(
      atMost(50, { work: `${work}: slowest frame of a scroll`, unit: "ms", ours: median(runs, (run) => run.frameMs) }),
    );
  }
  return rows;
}

async function openAndScroll({ browser, appUrl }: Stage, text: string): Promise<{ openMs: number; frameMs: number }> {
  await using page = await coldPage(browser);
  const app = await new Playground(page).open(appUrl);
  await page.locator(".monaco-editor").first().waitFor();
  await app.button("Import").click();
  await app.dialog.getByRole("textbox").click();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((pasted) => navigator.clipboard.writeText(pasted), text);
  await page.keyboard.press("ControlOrMeta+v");
  await untilIdle(page);
  const painted = await watchPaint(page, { selector: "article [data-rule^='history/']", text: UNANSWERED_ID });
  await app.button("Import", app.dialog).click();
  const openMs = await painted();
  await expect(app.calls.filter({ hasText: UNANSWERED_ID })).toBeInViewport();
  await untilIdle(page);
  return { openMs, frameMs: await slowestScrollFrame(page) };
}

function slowestScrollFrame(page: Page): Promise<number> {
  return page.evaluate(async ({ steps, pixels }) => {
    const scroller = document.querySelector("article")?.closest(".overflow-y-auto");
    if (!scroller) throw new Error("The conversation has no turns.");
    let slowest = 0;
    let last = await new Promise<number>(requestAnimationFrame);
    for (let step = 0; step < steps; step++) {
      scroller.scrollTop += pixels;
      const now = await new Promise<number>(requestAnimationFrame);
      [slowest, last] = [Math.max(slowest, now - last), now];
    }
    return slowest;
  }, SCROLL);
}

function timeCheck(input: string): number {
  const started = performance.now();
  const { stdout } = spawnSync(process.execPath, [BIN, "check", "-"], { input, encoding: "utf8" });
  const elapsed = performance.now() - started;
  expect(stdout).toContain(UNANSWERED_ID);
  return elapsed;
}
