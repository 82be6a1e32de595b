import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Locator, Page } from "@playwright/test";
import { SHOWN_MARK, type Sign, watchPaint } from "./paint-watch";
import { readTrace, type Task, TRACE_CATEGORIES } from "./trace";

/** Checking and saving go on after something is shown. */
const AFTERMATH_MS = 2000;

export interface Point {
  x: number;
  y: number;
}

export interface Cost {
  /** From the press until its outcome is painted. */
  elapsedMs: number;
  /** The main thread's tasks in that time. */
  mainThreadMs: number;
  /** The tasks of the main thread and of the workers, with the aftermath. */
  allThreadsMs: number;
  /** On the main thread, with the aftermath. */
  longestTaskMs: number;
}

/** Found beforehand, so that pressing it costs the page only the mouse's events. */
export const locateButton = (page: Page, name: string): Promise<Point> => centreOf(buttonNamed(page, name));

const buttonNamed = (page: Page, name: string): Locator => page.getByRole("button", { name, exact: true });

async function centreOf(target: Locator): Promise<Point> {
  const box = await target.boundingBox();
  if (!box) throw new Error(`${target} is not visible.`);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function measurePress(browser: Browser, page: Page, button: string, sign: Sign): Promise<Cost> {
  return measureClick(browser, buttonNamed(page, button), sign);
}

export async function measureClick(browser: Browser, target: Locator, sign: Sign): Promise<Cost> {
  const page = target.page();
  const { x, y } = await centreOf(target);
  const painted = await watchPaint(page, sign);
  await browser.startTracing(page, { categories: TRACE_CATEGORIES });
  await page.mouse.click(x, y);
  const elapsedMs = await painted();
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
