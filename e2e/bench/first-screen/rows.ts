import { launchBrowser } from "../harness/browser";
import { INSPECTOR, startInspector } from "../harness/inspector";
import { atMost, type Row, timesLess } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";
import { scriptWeight } from "./script-weight";
import { timeUntilUsable } from "./usable";

export async function measureFirstScreen(): Promise<Row[]> {
  using inspector = await startInspector();
  using toolfiddle = await startToolfiddle();
  await using browser = await launchBrowser();
  const ours = { url: toolfiddle.url, firstButton: "Send" };
  const peer = { url: inspector.url, firstButton: "Add Servers" };

  // Weighing comes first, so that neither is timed while the browser or its server is still warming up.
  const weights = { ours: await scriptWeight(browser, ours), peer: await scriptWeight(browser, peer) };
  const runs = await repeat(9, async () => ({
    ours: await timeUntilUsable(browser, ours),
    peer: await timeUntilUsable(browser, peer),
  }));
  const times = { ours: median(runs, (run) => run.ours), peer: median(runs, (run) => run.peer) };
  return [
    timesLess(2, { work: "First screen: until usable", unit: "ms", peerName: INSPECTOR, ...times }),
    atMost(250, { work: "First screen: gzipped JS", unit: "kB", peerName: INSPECTOR, ...weights }),
  ];
}
