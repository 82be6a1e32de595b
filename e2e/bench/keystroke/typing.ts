import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { untilIdle } from "../harness/browser";
import { watchPaint } from "../harness/paint-watch";

const PAUSE_MS = 150;

/** Types where the focus is, and gives for each key the milliseconds from its press until the next paint. */
export async function timeKeys(page: Page, text: string): Promise<number[]> {
  await untilIdle(page);
  const times: number[] = [];
  for (const key of text) {
    const painted = await watchPaint(page, "input");
    await page.keyboard.press(key);
    times.push(await painted());
    await sleep(PAUSE_MS);
  }
  return times;
}
