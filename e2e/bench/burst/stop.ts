import { expect } from "@playwright/test";
import { locateButton, type Point } from "../harness/meter";
import { region, type Stage } from "../harness/our-app";
import { TURN_END, watchPaint } from "../harness/paint-watch";
import { eventStream } from "../harness/replay-server";
import { framesShown, withReadyPage } from "./our-page";
import type { Burst } from "./streams";

const SHARE_BEFORE_STOP = 1 / 3;
const WAIT_TIME_LIMIT_MS = 60_000;

/** The milliseconds from a press on Stop in mid-burst until the end of the turn is painted. */
export function measureStop(stage: Stage, burst: Burst): Promise<number> {
  // A whole burst could be over by the time of the press, so the server withholds its end.
  const unfinished = burst.bytes.subarray(0, burst.bytes.lastIndexOf("data: "));
  return withReadyPage(stage, { ...eventStream(unfinished), staysOpen: true }, async (page) => {
    const send = await locateButton(page, "Send");
    const turnEnd = await watchPaint(page, TURN_END);
    await page.mouse.click(send.x, send.y);
    const frames = burst.frameCount * SHARE_BEFORE_STOP;
    const stop = await page.evaluate(locateStopInMidBurst, { frames, timeLimitMs: WAIT_TIME_LIMIT_MS });
    await page.mouse.click(stop.x, stop.y);
    const answerMs = await turnEnd();
    await expect(region(page, "Conversation")).toContainText("Stopped");
    expect(await framesShown(page), "frames kept in Wire").toBeGreaterThanOrEqual(frames);
    return answerMs;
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
  if (!stop) throw new Error("There is no Stop button in mid-burst.");
  const { x, y, width, height } = stop.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
