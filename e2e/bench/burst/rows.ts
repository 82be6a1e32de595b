import { launchBrowser } from "../harness/browser";
import type { Cost } from "../harness/meter";
import type { Stage } from "../harness/our-app";
import { atMost, type Comparison, comparison, figure, type Row, timesLess, withinTimes } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { burstArguments, SHAPES, type Shape } from "./arguments";
import { measureOurPage } from "./our-page";
import { bundleBarePage, bundleUseChatPage, measurePeerPage } from "./peer-pages";
import { measureStop } from "./stop";
import { chatBurst, uiMessageBurst } from "./streams";

export async function measureBursts(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const stage = { browser, appUrl: app.url };
  const rows: Row[] = [];
  for (const shape of SHAPES) rows.push(...(await againstUseChat(stage, shape)));
  for (const shape of SHAPES) rows.push(...(await againstBareParse(stage, shape)));
  return rows;
}

async function againstUseChat(stage: Stage, shape: Shape): Promise<Row[]> {
  const argumentsText = burstArguments(shape, 100_000);
  const burst = chatBurst(argumentsText);
  const ours = await repeat(5, () => measureOurPage(stage, burst));
  const peer = await measurePeerPage(stage.browser, bundleUseChatPage(), uiMessageBurst(argumentsText));
  const both = (what: string, cost: keyof Cost): Comparison => ({
    work: `100 KB burst, ${shape}: ${what}`,
    unit: "ms",
    ours: median(ours, (run) => run[cost]),
    peerName: "useChat",
    peer: peer[cost],
  });
  return [
    timesLess(50, both("main thread", "mainThreadMs")),
    atMost(50, both("longest task", "longestTaskMs")),
    comparison(both("all threads", "allThreadsMs")),
    comparison(both("until on screen", "elapsedMs")),
  ];
}

async function againstBareParse(stage: Stage, shape: Shape): Promise<Row[]> {
  const burst = chatBurst(burstArguments(shape, 1_000_000));
  const barePage = bundleBarePage();
  const runs = await repeat(3, async () => ({
    ours: await measureOurPage(stage, burst),
    bare: await measurePeerPage(stage.browser, barePage, burst),
    stopMs: await measureStop(stage, burst),
  }));
  const work = `1 MB burst, ${shape}`;
  return [
    withinTimes(5, {
      work: `${work}: until on screen`,
      unit: "ms",
      ours: median(runs, (run) => run.ours.elapsedMs),
      peerName: "bare parse",
      peer: median(runs, (run) => run.bare.elapsedMs),
    }),
    figure({ work: `${work}: longest task`, unit: "ms", ours: median(runs, (run) => run.ours.longestTaskMs) }),
    atMost(500, { work: `${work}: Stop`, unit: "ms", ours: median(runs, (run) => run.stopMs) }),
  ];
}
