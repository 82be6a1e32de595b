import { framesShown, type Stage, withReadyPage } from "./our-page";
import type { Burst } from "./streams";
import { locateSend, type Point, watchTurn } from "./turn-watch";

const SHARE_BEFORE_STOP = 1 / 3;
const WAIT_TIME_LIMIT_MS = 60_000;

export interface Stopped {
  /** From the press on Stop until the end of the turn is painted. */
  answerMs: number;
  wasCutShort: boolean;
}

export function measureStop(stage: Stage, burst: Burst): Promise<Stopped> {
  return withReadyPage(stage, burst, async (page) => {
    const send = await locateSend(page);
    const turnEnd = await watchTurn(page);
    await page.mouse.click(send.x, send.y);
    const stop = await page.evaluate(locateStopInMidBurst, {
      frames: burst.frameCount * SHARE_BEFORE_STOP,
      timeLimitMs: WAIT_TIME_LIMIT_MS,
    });
    await page.mouse.click(stop.x, stop.y);
    const answerMs = await turnEnd();
    const kept = await framesShown(page);
    return { answerMs, wasCutShort: kept > 0 && kept < burst.frameCount };
  });
}

/** Runs in the page, and waits until Wire counts this many frames. */
async function locateStopInMidBurst({ frames, timeLimitMs }: { frames: number; timeLimitMs: number }): Promise<Point> {
  const wire = document.querySelector('[aria-label="Wire"]');
  const counted = (): number => {
    const texts = [...(wire?.querySelectorAll("p") ?? [])].map(({ textContent }) => textContent.replaceAll(",", ""));
    return Number(/^(\d+) frames\./m.exec(texts.join("\n"))?.[1] ?? 0);
  };
  const deadline = performance.now() + timeLimitMs;
  while (counted() < frames && performance.now() < deadline) await new Promise(requestAnimationFrame);
  const stop = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Stop");
  if (!stop) throw new Error("Wire never showed the burst partway, so there was no moment to press Stop.");
  const { x, y, width, height } = stop.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
