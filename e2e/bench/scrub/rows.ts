import { expect, type Page } from "@playwright/test";
import { formatCount } from "@/lib/schema/wording";
import { burstArguments } from "../burst/arguments";
import { withReadyPage } from "../burst/our-page";
import { type Burst, chatBurst } from "../burst/streams";
import { launchBrowser, untilIdle } from "../harness/browser";
import { region, type Stage } from "../harness/our-app";
import { TURN_END, watchPaint } from "../harness/paint-watch";
import { eventStream } from "../harness/replay-server";
import { type Figures, growthRows, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";

const STEPS = 9;

export async function measureScrubbing(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const stage = { browser, appUrl: app.url };
  const measure = (length: number): Promise<Figures[]> =>
    repeat(3, () => scrubThrough(stage, chatBurst(burstArguments("objects", length))));
  return growthRows("2,500 and 25,000 frames", await measure(10_000), await measure(100_000));
}

export function scrubThrough(stage: Stage, { bytes, frameCount }: Burst): Promise<Figures> {
  return withReadyPage(stage, eventStream(bytes), async (page) => {
    const ended = await watchPaint(page, TURN_END);
    await page.getByRole("button", { name: "Send", exact: true }).click();
    await ended();
    await untilIdle(page);
    await page.getByRole("slider", { name: "Frames received" }).focus();
    const first = await timeStep(page, "ArrowLeft", frameCount - 1);
    const back: number[] = [];
    for (let step = 1; step <= STEPS; step++) back.push(await timeStep(page, "ArrowLeft", frameCount - 1 - step));
    const on: number[] = [];
    for (let step = STEPS - 1; step >= 0; step--) on.push(await timeStep(page, "ArrowRight", frameCount - 1 - step));
    await expect(region(page, "Wire").getByRole("option", { selected: true })).toContainText("finish_reason");
    return {
      "first move of the scrubber": first,
      "one frame back": median(back, (ms) => ms),
      "one frame on": median(on, (ms) => ms),
    };
  });
}

async function timeStep(page: Page, key: string, frame: number): Promise<number> {
  const painted = await watchPaint(page, { selector: "article p", text: `after frame ${formatCount(frame)}` });
  await page.keyboard.press(key);
  return painted();
}
