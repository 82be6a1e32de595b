import { expect } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { CALLS_END, callFrame, chatFrame, Provider, TEXT_END } from "@/e2e/support/provider";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { measurePress } from "../harness/meter";
import type { Stage } from "../harness/our-app";
import { TURN_END } from "../harness/paint-watch";
import { type Figures, growthRows, type Row } from "../harness/row";
import { repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";

export async function measureParallelCalls(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const measure = (count: number): Promise<Figures[]> =>
    repeat(3, () => answerAll({ browser, appUrl: app.url }, count));
  return growthRows("20 and 200 calls in one turn", await measure(20), await measure(200));
}

async function answerAll({ browser, appUrl }: Stage, count: number): Promise<Figures> {
  await using page = await coldPage(browser);
  const provider = await new Provider().start();
  await using _stopped = { [Symbol.asyncDispose]: () => provider.stop() };
  const calls = Array.from({ length: count }, (_, index) =>
    callFrame(index, "get_weather", `{"city":"Town ${index}"}`),
  );
  provider.replyStream(calls.join("") + CALLS_END);
  provider.replyStream(chatFrame({ content: "Mild everywhere." }) + TEXT_END);
  const app = await new Playground(page).open(appUrl);
  await app.connect(provider.url);
  await page.locator(".monaco-editor").first().waitFor();
  await untilIdle(page);
  const send = await measurePress(browser, page, "Send", TURN_END);
  const run = await measurePress(browser, page, "Run", TURN_END);
  expect(provider.requests[1]?.body.match(/"role":"tool"/g)).toHaveLength(count);
  return { Send: send.elapsedMs, Run: run.elapsedMs };
}
