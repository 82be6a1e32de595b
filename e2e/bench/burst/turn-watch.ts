import type { Page } from "@playwright/test";

export const SHOWN_MARK = "bench:shown";

const TURN_TIME_LIMIT_MS = 300_000;

export interface Point {
  x: number;
  y: number;
}

/**
 * Gives a wait for the end of the next turn, which reports the time from the last press of the mouse until the end
 * was painted. Nothing polls, because Playwright's own queries would run on the thread that is being measured.
 */
export async function watchTurn(page: Page): Promise<() => Promise<number>> {
  const watch = await page.evaluateHandle(watchInPage, { mark: SHOWN_MARK, timeLimitMs: TURN_TIME_LIMIT_MS });
  return () => watch.evaluate(({ sincePress }) => sincePress);
}

function watchInPage({ mark, timeLimitMs }: { mark: string; timeLimitMs: number }): { sincePress: Promise<number> } {
  const region = document.querySelector('[aria-label="Conversation"]');
  if (!region) throw new Error("The page has no Conversation region.");
  let pressedAt = Number.NaN;
  // An event's stamp is from before it waited for the main thread.
  addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), { capture: true });
  const sincePress = new Promise<number>((resolve, reject) => {
    const report = (): void => resolve(performance.mark(mark).startTime - pressedAt);
    const observer = new MutationObserver(() => {
      if (region.ariaBusy === "true") return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(report));
    });
    observer.observe(region, { attributeFilter: ["aria-busy"] });
    setTimeout(() => reject(new Error(`The turn did not end in ${timeLimitMs / 1000} s.`)), timeLimitMs);
  });
  return { sincePress };
}

/** Found beforehand, so that pressing it costs the page only the mouse's events. */
export async function locateSend(page: Page): Promise<Point> {
  const box = await page.getByRole("button", { name: "Send", exact: true }).boundingBox();
  if (!box) throw new Error("The Send button is not visible.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
