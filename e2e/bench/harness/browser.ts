import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Page } from "@playwright/test";
import { browserLaunchOptions } from "@/scripts/browser";

const VIEWPORT = { width: 1440, height: 900 };
/** Otherwise a measurement of memory waits for the next garbage collection. */
const EAGER_MEMORY = "--enable-blink-features=ForceEagerMeasureMemory";
const IDLE_WINDOW_MS = 500;
const MOST_IDLE_WORK_MS = 5;
const MOST_IDLE_WINDOWS = 60;

export async function launchBrowser(flags: string[] = []): Promise<Browser> {
  const { args = [], ...options } = browserLaunchOptions();
  const browser = await chromium.launch({ ...options, args: [...args, EAGER_MEMORY, ...flags] });
  console.error(`Chromium ${browser.version()}`);
  return browser;
}

/** A page with an empty cache and empty storage. Closing it closes its context. */
export async function coldPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  // tsx wraps named functions in this helper, also inside the functions that are sent to the page.
  await page.addInitScript("globalThis.__name = (named) => named");
  return page;
}

/** The JavaScript heaps and DOM of the page and all its workers, after a garbage collection. */
export async function memoryMb(page: Page): Promise<number> {
  await page.requestGC();
  return page.evaluate<number>("performance.measureUserAgentSpecificMemory().then(({ bytes }) => bytes / 1e6)");
}

/** Waits until the main thread has had next to nothing to do for a while. */
export async function untilIdle(page: Page): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const workMs = async (): Promise<number> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  for (let tries = 0; tries < MOST_IDLE_WINDOWS; tries++) {
    const before = await workMs();
    await sleep(IDLE_WINDOW_MS);
    if ((await workMs()) - before <= MOST_IDLE_WORK_MS) return devtools.detach();
  }
  throw new Error(`${page.url()} never went idle.`);
}
