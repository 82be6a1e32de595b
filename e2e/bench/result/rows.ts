import { launchBrowser } from "../harness/browser";
import { INSPECTOR } from "../harness/inspector";
import { startInspectorWith } from "../harness/inspector-tools";
import type { Cost } from "../harness/meter";
import type { Stage } from "../harness/our-app";
import { atMost, type Comparison, comparison, figure, type Row, timesLess } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { fixedMock, functionMock, type Layout, ordersOf, TOOL, TOOL_WITH_SCHEMA } from "./orders";
import { measureOurResult, measureOurResultAndStep } from "./our-page";
import { measureInspectorResult } from "./peer-page";

export async function measureResults(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const stage = { browser, appUrl: app.url };
  return [
    ...(await againstInspector(stage, "minified")),
    ...(await againstInspector(stage, "laid out")),
    ...(await largeResults(stage)),
  ];
}

async function againstInspector(stage: Stage, layout: Layout): Promise<Row[]> {
  const orders = ordersOf(100_000, layout);
  using inspector = await startInspectorWith([TOOL], orders.text);
  const runs = await repeat(3, async () => ({
    ours: await measureOurResult(stage, { tool: TOOL, mock: fixedMock(orders), orders }),
    peer: await measureInspectorResult(stage.browser, inspector.url, orders),
  }));
  const both = (what: string, cost: keyof Cost): Comparison => ({
    work: `100 KB result, ${layout}: ${what}`,
    unit: "ms",
    ours: median(runs, (run) => run.ours[cost]),
    peerName: INSPECTOR,
    peer: median(runs, (run) => run.peer[cost]),
  });
  return [timesLess(50, both("until on screen", "elapsedMs")), comparison(both("all threads", "allThreadsMs"))];
}

async function largeResults(stage: Stage): Promise<Row[]> {
  const orders = ordersOf(5_000_000, "minified");
  const laidOut = ordersOf(5_000_000, "laid out");
  const minified = { tool: TOOL, mock: fixedMock(orders), orders };
  const variants = {
    "laid out": { tool: TOOL, mock: fixedMock(laidOut), orders: laidOut },
    "output schema": { ...minified, tool: TOOL_WITH_SCHEMA },
    function: { ...minified, mock: functionMock(orders) },
  };

  const runs = await repeat(3, () => measureOurResultAndStep(stage, minified));
  const results = runs.map(({ result }) => result);
  const steps = runs.map(({ step }) => step);
  const rows = costRows("5 MB result, minified", results, 1000);
  for (const [name, variant] of Object.entries(variants)) {
    rows.push(...costRows(`5 MB result, ${name}`, await repeat(3, () => measureOurResult(stage, variant)), 1000));
  }
  return [...rows, ...costRows("5 MB result, next Step", steps)];
}

function costRows(work: string, costs: Cost[], limitMs?: number): Row[] {
  const elapsed = {
    work: `${work}: until on screen`,
    unit: "ms",
    ours: median(costs, (cost) => cost.elapsedMs),
  } as const;
  return [
    limitMs === undefined ? figure(elapsed) : atMost(limitMs, elapsed),
    figure({ work: `${work}: longest task`, unit: "ms", ours: median(costs, (cost) => cost.longestTaskMs) }),
  ];
}
