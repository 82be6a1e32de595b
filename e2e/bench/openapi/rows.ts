import { expect, type Locator, type Page } from "@playwright/test";
import { stringify } from "yaml";
import { Playground } from "@/e2e/support/playground";
import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { chooseFile, type Stage } from "../harness/our-app";
import { watchPaint } from "../harness/paint-watch";
import { atMost, figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { FOUND, SEARCH } from "../keystroke/tools";
import { timeKeys } from "../keystroke/typing";
import { DESCRIPTION } from "./description";

/** A tenth of the 255 ms that MCP Inspector takes. The `keystroke` group measures the two side by side. */
const KEY_TARGET_MS = 25;
const TIME_LIMIT_MS = 60_000;

type Times = Record<"picker" | "tokens" | "pickerKey" | "adding" | "messageKey" | "listKey", number>;

export async function measureOpenApi(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const stage = { browser, appUrl: app.url };
  const fromJson = await repeat(3, () => importAll(stage, JSON.stringify(DESCRIPTION, null, 2)));
  const fromYaml = await repeat(3, () => importAll(stage, stringify(DESCRIPTION)));
  const measured = (what: string, time: keyof Times, runs = fromJson): Parameters<typeof figure>[0] => ({
    work: `3,000 operations: ${what}`,
    unit: "ms",
    ours: median(runs, (run) => run[time]),
  });
  return [
    figure(measured("JSON file to picker", "picker")),
    figure(measured("YAML file to picker", "picker", fromYaml)),
    figure(measured("JSON file to token counts", "tokens")),
    atMost(KEY_TARGET_MS, measured("key in the picker's filter", "pickerKey")),
    figure(measured("adding all", "adding")),
    atMost(KEY_TARGET_MS, measured("then a key in Message", "messageKey")),
    atMost(KEY_TARGET_MS, measured("then a key in the tools' filter", "listKey")),
  ];
}

async function importAll({ browser, appUrl }: Stage, text: string): Promise<Times> {
  await using page = await coldPage(browser);
  const app = await new Playground(page).open(appUrl);
  await page.locator(".monaco-editor").first().waitFor();
  await app.button("Import").click();
  await untilIdle(page);
  const listed = await watchPaint(page, { selector: "[role=dialog] label", text: "store1_get_orders" });
  const counted = await watchPaint(page, { selector: "[role=dialog] [title='Estimated tokens']:not(:empty)" });
  await chooseFile(app, text);
  const [picker, tokens] = [await listed(), await counted()];

  await app.button("Select all").click();
  const pickerKey = await meanKey(page, app.dialog.getByLabel("Filter by text"));
  await expect(app.dialog.getByRole("checkbox", { name: FOUND })).toBeInViewport();
  const added = await watchPaint(page, { selector: "[aria-label=Tools] button", text: "store1_get_orders" });
  await app.button("Add 3,000 tools").click({ timeout: TIME_LIMIT_MS });
  const adding = await added();
  const messageKey = await meanKey(page, app.message);
  return {
    picker,
    tokens,
    pickerKey,
    adding,
    messageKey,
    listKey: await meanKey(page, app.tools.getByLabel("Filter tools")),
  };
}

async function meanKey(page: Page, box: Locator): Promise<number> {
  await box.click();
  const times = await timeKeys(page, SEARCH);
  return times.reduce((sum, time) => sum + time, 0) / times.length;
}
