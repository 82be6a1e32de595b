import { expect } from "@playwright/test";
import type { Playground } from "@/e2e/support/playground";
import type { Session } from "@/lib/session/types";
import { untilIdle } from "../harness/browser";
import { chooseFile } from "../harness/our-app";
import { type Sign, TURN_END, timeLoad, watchPaint } from "../harness/paint-watch";
import { median } from "../harness/sampling";
import { timeKeys } from "../keystroke/typing";

export interface Visit {
  app: Playground;
  session: Session;
  link?: string;
  saved?: () => Promise<number>;
}

const TIME_LIMIT_MS = 120_000;

/** What a person does with a long session, in order. Each move gives the milliseconds until its outcome was painted. */
export const MOVES: Record<string, (visit: Visit) => Promise<number>> = {
  "open its file": openFile,
  "open its file, until saved": async ({ saved }) => (await saved?.()) ?? Number.NaN,
  reload,
  "switch branches": switchBranches,
  "a key in Message": typeMessage,
  Send: sendMessage,
  Share: share,
  "open its link": openLink,
};

function lastQuestion({ turns }: Session): Sign {
  return { selector: "article", text: turns.findLast((turn) => turn.kind === "user")?.text };
}

async function openFile(visit: Visit): Promise<number> {
  const { app, session } = visit;
  await app.button("Import").click();
  await untilIdle(app.page);
  const painted = await watchPaint(app.page, lastQuestion(session));
  visit.saved = await watchPaint(app.page, { selector: "header", text: "Saved" });
  await chooseFile(app, JSON.stringify(session));
  return painted();
}

function reload({ app, session }: Visit): Promise<number> {
  return timeLoad(app.page, lastQuestion(session), () => app.reload());
}

async function switchBranches({ app }: Visit): Promise<number> {
  const painted = await watchPaint(app.page, { selector: "article", text: "2 / 2" });
  await app.button("Next branch").click();
  return painted();
}

async function typeMessage({ app }: Visit): Promise<number> {
  await app.message.click();
  return median(await timeKeys(app.page, "And the rest?"), (ms) => ms);
}

async function sendMessage({ app }: Visit): Promise<number> {
  const painted = await watchPaint(app.page, TURN_END);
  await app.button("Send").click();
  await app.button("Allow and continue").click();
  const elapsedMs = await painted();
  await expect(app.button("Use mock")).toBeVisible();
  return elapsedMs;
}

async function share(visit: Visit): Promise<number> {
  const { app } = visit;
  const painted = await watchPaint(app.page, { selector: "input[aria-label=Link]" });
  await app.button("Share").click();
  const elapsedMs = await painted();
  visit.link = await app.link.inputValue();
  return elapsedMs;
}

async function openLink({ app, session, link = "" }: Visit): Promise<number> {
  await app.page.goto("about:blank");
  return timeLoad(app.page, lastQuestion(session), () => app.page.goto(link, { timeout: TIME_LIMIT_MS }));
}
