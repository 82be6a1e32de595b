import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { readTrace, type Task, TRACE_CATEGORIES } from "./trace";
import { locateSend, SHOWN_MARK, watchTurn } from "./turn-watch";

/** Checking and saving a turn go on after it is shown. */
const AFTERMATH_MS = 2000;

export interface Cost {
  /** From the press on Send until the end of the turn is painted. */
  elapsedMs: number;
  /** The main thread's tasks in that time. */
  mainThreadMs: number;
  /** The tasks of the main thread and of the workers, with the aftermath. */
  allThreadsMs: number;
  /** On the main thread, with the aftermath. */
  longestTaskMs: number;
}

export async function measureSend(browser: Browser, page: Page): Promise<Cost> {
  const send = await locateSend(page);
  const turnEnd = await watchTurn(page);
  await browser.startTracing(page, { categories: TRACE_CATEGORIES });
  await page.mouse.click(send.x, send.y);
  const elapsedMs = await turnEnd();
  await sleep(AFTERMATH_MS);
  const { markMs, mainTasks, workerTasks } = readTrace(String(await browser.stopTracing()), SHOWN_MARK);
  return {
    elapsedMs,
    mainThreadMs: total(mainTasks.filter(({ startMs }) => startMs <= markMs)),
    allThreadsMs: total(mainTasks) + total(workerTasks),
    longestTaskMs: mainTasks.reduce((longest, { durationMs }) => Math.max(longest, durationMs), 0),
  };
}

function total(tasks: Task[]): number {
  return tasks.reduce((sum, { durationMs }) => sum + durationMs, 0);
}
