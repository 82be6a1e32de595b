import { launchBrowser } from "../harness/browser";
import { INSPECTOR } from "../harness/inspector";
import { startInspectorWith } from "../harness/inspector-tools";
import { type Comparison, comparison, figure, type Row, timesLess } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { type OurKeys, timeInspectorKeys, timeOurKeys } from "./pages";
import { KEYS_MATCHING_ALL, TOOLS } from "./tools";

const mean = (times: number[]): number => times.reduce((sum, time) => sum + time, 0) / times.length;
const matchingAll = (times: number[]): number[] => times.slice(0, KEYS_MATCHING_ALL);
const narrowing = (times: number[]): number[] => times.slice(KEYS_MATCHING_ALL);

export async function measureKeystrokes(): Promise<Row[]> {
  using inspector = await startInspectorWith(TOOLS, "");
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const runs = await repeat(3, async () => ({
    ours: await timeOurKeys({ browser, appUrl: app.url }),
    peer: await timeInspectorKeys(browser, inspector.url),
  }));
  const both = (what: string, ourKeys: (keys: OurKeys) => number[], peerKeys = matchingAll): Comparison => ({
    work: `Key with 3,000 tools: ${what}`,
    unit: "ms",
    ours: median(runs, (run) => mean(ourKeys(run.ours))),
    peerName: INSPECTOR,
    peer: median(runs, (run) => mean(peerKeys(run.peer))),
  });
  const inFilter = both("filter", (keys) => matchingAll(keys.filter));
  const inMonaco = both("Monaco", (keys) => keys.Monaco);
  const inMessage = both("Message", (keys) => keys.Message);
  const slowest = median(runs, (run) => Math.max(...Object.values(run.ours).flat()));
  return [
    ...[inFilter, inMonaco, inMessage].map((measured) => timesLess(10, measured)),
    comparison(both("filter, narrowing", (keys) => narrowing(keys.filter), narrowing)),
    figure({ work: "Key with 3,000 tools: slowest of all", unit: "ms", ours: slowest }),
  ];
}
