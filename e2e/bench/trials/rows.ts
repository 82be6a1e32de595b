import { expect } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { answerLine, questionLine } from "@/lib/import/bfcl/lines.testing";
import { formatCount } from "@/lib/schema/wording";
import type { Session } from "@/lib/session/types";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { chooseFile, importSession, type Stage } from "../harness/our-app";
import { watchPaint } from "../harness/paint-watch";
import { type Figures, growthRows, type Row } from "../harness/row";
import { repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { startAgentServer } from "../long/agent-server";
import { longSession } from "../long/long-session";

const HISTORY_TURNS = 20;

export async function measureTrials(): Promise<Row[]> {
  using app = await startToolfiddle();
  using agent = await startAgentServer();
  await using browser = await launchBrowser();
  const stage = { browser, appUrl: app.url };
  const session = await longSession(agent.url, HISTORY_TURNS);
  const measure = (count: number): Promise<Figures[]> =>
    repeat(3, async () => ({ ...(await repeatTurn(stage, session, count)), ...(await runBfcl(stage, count)) }));
  return growthRows("100 and 1,000 trials", await measure(100), await measure(1000));
}

/** Every run calls with arguments of its own, so none shares another's checks. */
export async function repeatTurn(stage: Stage, session: Session, count: number): Promise<Figures> {
  await using page = await coldPage(stage.browser);
  const app = await new Playground(page).open(stage.appUrl);
  await importSession(app, session);
  await app.message.fill("And the rest?");
  await app.button("Send").click();
  await app.press("Allow and continue");
  const timeUntilCounted = async (press: () => Promise<void>): Promise<number> => {
    await untilIdle(page);
    const painted = await watchPaint(page, { selector: "[role=dialog] li", text: `${formatCount(count)} answers` });
    await press();
    return painted();
  };
  const open = (): Promise<void> =>
    app.modelTurns
      .last()
      .getByRole("button", { name: /^Repeat/ })
      .click();

  await open();
  await app.dialog.getByLabel("Runs", { exact: true }).fill(String(count));
  const running = await timeUntilCounted(() => app.button("Start").click());
  await app.reload();
  return { Repeat: running, "counting the runs after a reload": await timeUntilCounted(open) };
}

export async function runBfcl({ browser, appUrl }: Stage, count: number): Promise<Figures> {
  await using page = await coldPage(browser);
  const app = await new Playground(page).open(appUrl);
  const lines = Array.from({ length: count }, (_, at) => [
    questionLine(`simple_${at}`, `Book ${at + 1} ferry seats to Oslo.`),
    answerLine(`simple_${at}`, `{"port": ["Oslo"], "seats": [${at + 1}]}`),
  ]);
  await app.button("Import").click();
  await chooseFile(app, lines.flat().join("\n"));
  await untilIdle(page);
  const painted = await watchPaint(page, { selector: "[aria-label=Score]", text: ` of ${formatCount(count)},` });
  await app.button(`Run ${formatCount(count)} cases`).click();
  const elapsedMs = await painted();
  await expect(app.dialog.getByRole("region", { name: "Score" })).toContainText("Passed");
  return { "BFCL on the simulated model": elapsedMs };
}
