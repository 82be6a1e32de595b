import { TEXT_END } from "@/e2e/support/provider";
import { tokenFrame } from "@/e2e/support/token-frame";
import { formatCount } from "@/lib/schema/wording";
import { withReadyPage } from "../burst/our-page";
import { launchBrowser, untilIdle } from "../harness/browser";
import { type Cost, measurePress } from "../harness/meter";
import type { Stage } from "../harness/our-app";
import { TURN_END } from "../harness/paint-watch";
import { eventStream } from "../harness/replay-server";
import { figure, type Row } from "../harness/row";
import { median, repeat } from "../harness/sampling";
import { startToolfiddle } from "../harness/server-process";

export async function measureTokens(): Promise<Row[]> {
  using app = await startToolfiddle();
  await using browser = await launchBrowser();
  const rows: Row[] = [];
  for (const count of [200, 20_000]) {
    const runs = await repeat(3, () => openTokens({ browser, appUrl: app.url }, count));
    const work = `Tokens view of ${formatCount(count)} tokens`;
    rows.push(
      figure({ work: `${work}: all read`, unit: "ms", ours: median(runs, (cost) => cost.elapsedMs) }),
      figure({ work: `${work}: longest task`, unit: "ms", ours: median(runs, (cost) => cost.longestTaskMs) }),
    );
  }
  return rows;
}

function openTokens(stage: Stage, count: number): Promise<Cost> {
  const frames = Array.from({ length: count }, (_, position) => tokenFrame(` w${position}`));
  return withReadyPage(stage, eventStream(frames.join("") + TEXT_END), async (page) => {
    await measurePress(stage.browser, page, "Send", TURN_END);
    await untilIdle(page);
    const sign = { selector: '[aria-label="Wire"]', text: `${formatCount(count)} tokens. Select` };
    return measurePress(stage.browser, page, "Tokens", sign);
  });
}
