import { expect, type Page } from "@playwright/test";
import { CUSTOM_PROVIDER } from "@/lib/models/providers";
import { emptySession } from "@/lib/session/create";
import { withMessageDraft } from "@/lib/session/drafts";
import { encodeLink } from "@/lib/session/link/link";
import { coldPage, untilIdle } from "../harness/browser";
import { type Cost, measurePress } from "../harness/meter";
import { region, type Stage } from "../harness/our-app";
import { TURN_END } from "../harness/paint-watch";
import { eventStream, type Reply, startReplayServer } from "../harness/replay-server";
import { TOOL } from "./arguments";
import { type Burst, MODEL } from "./streams";

const TAIL_LENGTH = 60;

export function measureOurPage(stage: Stage, burst: Burst): Promise<Cost> {
  return withReadyPage(stage, eventStream(burst.bytes), async (page) => {
    const cost = await measurePress(stage.browser, page, "Send", TURN_END);
    await expectWholeBurst(page, burst);
    return cost;
  });
}

/** Hands over an idle page whose Send goes straight to a server of this reply, and not through the relay. */
export async function withReadyPage<Result>(
  { browser, appUrl }: Stage,
  reply: Reply,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  using server = await startReplayServer({ "/v1/chat/completions": () => reply });
  await using page = await coldPage(browser);
  const tools = [{ id: 0, definition: JSON.stringify(TOOL, null, 2), enabled: true }];
  await page.goto(encodeLink(withMessageDraft({ ...emptySession(), tools }, "Save the document."), appUrl));
  await page.locator(".monaco-editor").first().waitFor();
  await chooseEndpoint(page, `${server.url}/v1`);
  await untilIdle(page);
  return await use(page);
}

/** An endpoint in the link would bring up a dialog after Send, inside the measured time. */
async function chooseEndpoint(page: Page, baseUrl: string): Promise<void> {
  await page.getByRole("button", { name: /^Model:/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Provider").selectOption(CUSTOM_PROVIDER);
  await dialog.getByLabel("Base URL").fill(baseUrl);
  await page.keyboard.press("Enter");
  await dialog.getByLabel("Model id").fill(MODEL);
  await dialog.getByRole("button", { name: "Done" }).click();
  await dialog.waitFor({ state: "hidden" });
}

export async function framesShown(page: Page): Promise<number> {
  const count = /([\d,]+) frames?\./.exec(await region(page, "Wire").innerText())?.[1];
  return Number(count?.replaceAll(",", "") ?? 0);
}

async function expectWholeBurst(page: Page, { argumentsText, frameCount }: Burst): Promise<void> {
  const call = region(page, "Conversation").getByRole("group", { name: `Call ${TOOL.name}` });
  // The card shows the values, without the brace that closes the arguments.
  await expect(call).toContainText(argumentsText.slice(-TAIL_LENGTH, -1));
  await expect(call).toContainText(`${argumentsText.length.toLocaleString("en-US")} characters`);
  await expect(call).toContainText("Schema passed");
  await expect(region(page, "Wire").getByRole("option").last()).toContainText("[DONE]");
  expect(await framesShown(page), "frames in Wire").toBe(frameCount);
}
