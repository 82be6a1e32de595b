import type { Browser } from "@playwright/test";
import { coldPage, untilIdle } from "../harness/browser";
import { openInspectorTools } from "../harness/inspector-tools";
import { type Cost, measurePress } from "../harness/meter";
import { expectBothEnds } from "./ends";
import { type Orders, TOOL } from "./orders";

const RESULT_TEXT = '[data-testid="tools-screen"] .ace_text-layer';

export async function measureInspectorResult(browser: Browser, url: string, orders: Orders): Promise<Cost> {
  await using page = await coldPage(browser);
  await openInspectorTools(page, url);
  await page.getByRole("button", { name: TOOL.name }).click();
  await untilIdle(page);
  const cost = await measurePress(browser, page, "Execute Tool", { selector: RESULT_TEXT, text: orders.firstId });
  await expectBothEnds(page.locator(RESULT_TEXT).filter({ visible: true }), orders);
  return cost;
}
