import type { Browser, Page } from "@playwright/test";
import { coldPage, untilIdle } from "../harness/browser";

const TIME_LIMIT_MS = 30_000;

export interface App {
  url: string;
  /** The text of the button that a newcomer presses first. */
  firstButton: string;
}

declare global {
  var benchUsableAt: Promise<number>;
}

export async function timeUntilUsable(browser: Browser, app: App): Promise<number> {
  await using page = await coldPage(browser);
  // The last page's process is still ending and this one's still starting, which is no part of either app.
  await untilIdle(page);
  return await openUntilUsable(page, app);
}

/** Gives the milliseconds from the start of navigation until the first button was painted enabled. */
export async function openUntilUsable(page: Page, { url, firstButton }: App): Promise<number> {
  await page.addInitScript(watchButton, { text: firstButton, timeLimitMs: TIME_LIMIT_MS });
  await page.goto(url, { waitUntil: "commit" });
  return page.evaluate(() => benchUsableAt);
}

function watchButton({ text, timeLimitMs }: { text: string; timeLimitMs: number }): void {
  const isUsable = (button: HTMLButtonElement): boolean =>
    button.textContent.trim() === text && !button.disabled && button.ariaDisabled !== "true";
  globalThis.benchUsableAt = new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (![...document.querySelectorAll("button")].some(isUsable)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { subtree: true, childList: true, attributeFilter: ["disabled", "aria-disabled"] });
    setTimeout(() => reject(new Error(`The button "${text}" never became usable.`)), timeLimitMs);
  });
}
