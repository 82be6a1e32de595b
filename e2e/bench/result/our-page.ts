import { expect, type Page } from "@playwright/test";
import type { Playground } from "@/e2e/support/playground";
import type { Mock } from "@/lib/session/types";
import { coldPage, untilIdle } from "../harness/browser";
import type { McpTool } from "../harness/inspector-tools";
import { type Cost, measurePress } from "../harness/meter";
import { openSession, type Stage } from "../harness/our-app";
import { TURN_END } from "../harness/paint-watch";
import { expectBothEnds } from "./ends";
import type { Orders } from "./orders";

const CHECK_TIME_LIMIT_MS = 30_000;

export interface Case {
  tool: McpTool;
  mock: Mock;
  orders: Orders;
}

export async function measureOurResult(stage: Stage, shown: Case): Promise<Cost> {
  await using page = await coldPage(stage.browser);
  return await answerWithMock(stage, await untilCallWaits(stage, page, shown), shown);
}

/** Also measures the Step that sends the result to the simulated model. */
export async function measureOurResultAndStep(stage: Stage, shown: Case): Promise<{ result: Cost; step: Cost }> {
  await using page = await coldPage(stage.browser);
  const app = await untilCallWaits(stage, page, shown);
  const result = await answerWithMock(stage, app, shown);
  await untilIdle(page);
  const step = await measurePress(stage.browser, page, "Step", TURN_END);
  await expect(app.modelTurns).toHaveCount(2);
  await expect(app.modelTurns.last()).toContainText(shown.orders.firstId);
  return { result, step };
}

async function untilCallWaits({ appUrl }: Stage, page: Page, { tool, mock }: Case): Promise<Playground> {
  const app = await openSession(page, appUrl, { tools: [tool], mock, message: tool.description });
  await app.button("Send").click();
  await app.button("Use mock").waitFor();
  await app.idle();
  await untilIdle(page);
  return app;
}

async function answerWithMock({ browser }: Stage, { page, calls }: Playground, { tool, orders }: Case): Promise<Cost> {
  const selector = `figure[aria-label="Returned by ${tool.name}"]`;
  const cost = await measurePress(browser, page, "Use mock", { selector, text: orders.firstId });
  if (tool.outputSchema) await expect(calls).toContainText("Output schema passed", { timeout: CHECK_TIME_LIMIT_MS });
  await expectBothEnds(page.locator(selector), orders);
  return cost;
}
