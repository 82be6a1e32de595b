import { Playground } from "@/e2e/support/playground";
import type { Session } from "@/lib/session/types";
import { coldPage, launchBrowser, memoryMb, untilIdle } from "../harness/browser";
import type { Stage } from "../harness/our-app";
import { type Figures, growthRows, type Row } from "../harness/row";
import { repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { startAgentServer } from "./agent-server";
import { MOVES } from "./journey";
import { longSession } from "./long-session";

export async function measureLongSessions(): Promise<Row[]> {
  using app = await startToolfiddle();
  using agent = await startAgentServer();
  await using browser = await launchBrowser();
  const measure = async (modelTurns: number): Promise<Figures[]> => {
    const session = await longSession(agent.url, modelTurns);
    return repeat(3, () => takeJourney({ browser, appUrl: app.url }, session));
  };
  return growthRows("100 and 1,000 model turns", await measure(100), await measure(1000));
}

async function takeJourney({ browser, appUrl }: Stage, session: Session): Promise<Figures> {
  await using page = await coldPage(browser);
  const visit = { app: await new Playground(page).open(appUrl), session };
  const figures: Figures = {};
  for (const [name, move] of Object.entries(MOVES)) {
    await page.locator(".monaco-editor").first().waitFor();
    await untilIdle(page);
    figures[name] = await move(visit);
  }
  await untilIdle(page);
  return { ...figures, memory: await memoryMb(page) };
}
