import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { LOADS, type Load } from "../harness/loads";
import { type Cost, measureClick } from "../harness/meter";
import { openSession, type Stage } from "../harness/our-app";
import { figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";

export async function measurePrompt(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const rows: Row[] = [];
  for (const load of LOADS) {
    const runs = await repeat(3, () => openTab({ browser, appUrl: app.url }, load));
    const work = `Prompt with ${load.name}`;
    rows.push(
      figure({ work: `${work}: first shown`, unit: "ms", ours: median(runs, (cost) => cost.elapsedMs) }),
      figure({ work: `${work}: longest task`, unit: "ms", ours: median(runs, (cost) => cost.longestTaskMs) }),
    );
  }
  return rows;
}

/** The time includes loading the tab's code and starting its worker. */
async function openTab({ browser, appUrl }: Stage, { tools, result }: Load): Promise<Cost> {
  await using page = await coldPage(browser);
  const mock = { kind: "fixed", text: result, isError: false } as const;
  const app = await openSession(page, appUrl, { tools, mock, message: "List the orders." });
  await app.press("Run");
  await untilIdle(page);
  const tab = app.wire.getByRole("tab", { name: "Prompt" });
  return await measureClick(browser, tab, { selector: '[aria-label="Prompt text"]', text: "<tools>" });
}
