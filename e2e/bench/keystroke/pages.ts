import { type Browser, expect } from "@playwright/test";
import type { Playground } from "@/e2e/support/playground";
import { coldPage } from "../harness/browser";
import { openInspectorTools } from "../harness/inspector-tools";
import { openSession, type Stage } from "../harness/our-app";
import { FOUND, SEARCH, TOOLS } from "./tools";
import { timeKeys } from "./typing";

const WORDS = "and the rest";
const LOOP_TIME_LIMIT_MS = 60_000;

/** The milliseconds of each key, by where it was typed. */
export type OurKeys = Record<"filter" | "Monaco" | "Message", number[]>;

export async function timeOurKeys({ browser, appUrl }: Stage): Promise<OurKeys> {
  await using page = await coldPage(browser);
  const mock = { kind: "fixed", text: '{"orders":[]}', isError: false } as const;
  const app = await openSession(page, appUrl, { tools: TOOLS, mock, message: "List the orders." });
  await app.button("Run").click();
  await expect(app.modelTurns).toHaveCount(2, { timeout: LOOP_TIME_LIMIT_MS });
  await app.idle();
  return { Message: await inMessage(app), Monaco: await inDescription(app), filter: await inFilter(app) };
}

async function inMessage({ page, message }: Playground): Promise<number[]> {
  await message.click();
  const times = await timeKeys(page, WORDS);
  await expect(message).toHaveValue(WORDS);
  return times;
}

/** Inside a string, where the definition stays readable and every key changes the tool. */
async function inDescription({ page, tools }: Playground): Promise<number[]> {
  const lines = tools.locator(".monaco-editor .view-lines");
  await lines.getByText("Use this").first().click();
  const times = await timeKeys(page, WORDS);
  await expect(lines).toContainText(new RegExp(WORDS.replaceAll(" ", "\\s*")));
  await expect(tools).not.toContainText("unreadable");
  return times;
}

async function inFilter(app: Playground): Promise<number[]> {
  await app.tools.getByLabel("Filter tools").click();
  const times = await timeKeys(app.page, SEARCH);
  await expect(app.button(FOUND, app.tools)).toBeInViewport();
  return times;
}

export async function timeInspectorKeys(browser: Browser, url: string): Promise<number[]> {
  await using page = await coldPage(browser);
  await openInspectorTools(page, url);
  await page.getByPlaceholder("Search tools").click();
  const times = await timeKeys(page, SEARCH);
  await expect(page.getByText(FOUND, { exact: true })).toBeInViewport();
  return times;
}
