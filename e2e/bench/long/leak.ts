import { expect } from "@playwright/test";
import { Playground } from "@/e2e/support/playground";
import { coldPage, launchBrowser, memoryMb, untilIdle } from "../harness/browser";
import { importSession } from "../harness/our-app";
import { seededRandom } from "../harness/random";
import { atMost, figure, type Row } from "../harness/row";
import { startToolfiddle } from "../harness/server-process";
import { sentence, startAgentServer } from "./agent-server";
import { agentSession } from "./long-session";

/** Two model turns a round, so that an hour holds one every ten seconds. */
const ROUNDS = 30;
const SESSIONS_IN_AN_HOUR = 6;
/** The browser's own undo history and timings stay within this. The hour's responses alone are over 5 MB. */
const MOST_GROWTH_MB = 1;
/** Optimised code goes on growing for hours, and would hide a leak. */
const NO_OPTIMISED_CODE = "--js-flags=--jitless";
const WIRE_TABS = ["Request", "Prompt", "Code", "Response"];

/** What stays in memory once the sessions of an hour have been left, beyond what stayed of one before them. */
export async function measureLeaks(): Promise<Row[]> {
  using server = await startToolfiddle();
  using agent = await startAgentServer();
  await using browser = await launchBrowser([NO_OPTIMISED_CODE]);
  await using page = await coldPage(browser);
  const app = await new Playground(page).open(server.url);
  const random = seededRandom();

  const holdSession = async (): Promise<void> => {
    for (let round = 0; round < ROUNDS; round++) {
      await app.message.fill(sentence(random, 20).join(""));
      await app.button("Run").click();
      if (round === 0) await app.button("Allow and continue").click();
      await expect(app.wire).toContainText(`${2 * round + 2} of ${2 * round + 2}`);
      await app.idle();
      await app.wire.getByRole("tab", { name: WIRE_TABS[round % WIRE_TABS.length] }).click();
    }
  };
  const memoryAfter = async (sessions: number): Promise<number> => {
    for (let held = 0; held < sessions; held++) {
      await importSession(app, agentSession(agent.url));
      await holdSession();
    }
    await importSession(app, agentSession(agent.url));
    await untilIdle(page);
    return memoryMb(page);
  };
  const before = await memoryAfter(2);
  const after = await memoryAfter(SESSIONS_IN_AN_HOUR);
  const work = `An hour of ${2 * ROUNDS * SESSIONS_IN_AN_HOUR} model turns`;
  return [
    figure({ work: `${work}: memory before`, unit: "MB", ours: before }),
    atMost(MOST_GROWTH_MB, { work: `${work}: memory kept`, unit: "MB", ours: after - before }),
  ];
}
