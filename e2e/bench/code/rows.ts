import { coldPage, launchBrowser, untilIdle } from "../harness/browser";
import { LOADS, type Load } from "../harness/loads";
import { type Cost, measurePress } from "../harness/meter";
import { openSession, type Stage } from "../harness/our-app";
import { figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";

/** Each kind's button, and some text from the top of its code. */
const KINDS = [
  ["TypeScript", "npm install openai"],
  ["Python", "pip install"],
  ["AI SDK", "npm install ai"],
  ["curl", "printf"],
] as const;

export async function measureCode(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const rows: Row[] = [];
  for (const load of LOADS) {
    const runs = await repeat(3, () => showEachKind({ browser, appUrl: app.url }, load));
    const worst = (of: (cost: Cost) => number): number => median(runs, (costs) => Math.max(...costs.map(of)));
    rows.push(
      figure({ work: `Code with ${load.name}: slowest kind`, unit: "ms", ours: worst((cost) => cost.elapsedMs) }),
      figure({ work: `Code with ${load.name}: longest task`, unit: "ms", ours: worst((cost) => cost.longestTaskMs) }),
    );
  }
  return rows;
}

async function showEachKind({ browser, appUrl }: Stage, { tools, result }: Load): Promise<Cost[]> {
  await using page = await coldPage(browser);
  const mock = { kind: "fixed", text: result, isError: false } as const;
  const app = await openSession(page, appUrl, { tools, mock, message: "List the orders." });
  await app.press("Run");
  await app.wire.getByRole("tab", { name: "Code" }).click();
  await app.wire.getByRole("figure", { name: "Exported code" }).waitFor();
  const costs: Cost[] = [];
  for (const [button, text] of KINDS) {
    await untilIdle(page);
    costs.push(await measurePress(browser, page, button, { selector: '[aria-label="Exported code"]', text }));
  }
  return costs;
}
