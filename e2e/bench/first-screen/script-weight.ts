import { gzipSync } from "node:zlib";
import type { Browser, Request } from "@playwright/test";
import { coldPage, untilIdle } from "../harness/browser";
import { type App, openUntilUsable } from "./usable";

/** The gzipped kilobytes of the script files that a first visit asks for until it is usable, and then until Monaco. */
export async function scriptWeight(browser: Browser, app: App): Promise<number> {
  await using page = await coldPage(browser);
  const requests: Request[] = [];
  page.context().on("request", (request) => requests.push(request));
  const usableAt = (await openUntilUsable(page, app)) + (await page.evaluate(() => performance.timeOrigin));
  await untilIdle(page);

  let bytes = 0;
  for (const request of requests) {
    const response = await request.response();
    if (!response?.headers()["content-type"]?.includes("javascript")) continue;
    const script = await response.body();
    // The chunks' names are hashes, so Monaco is known by its text.
    if (request.timing().startTime > usableAt && /monaco/i.test(String(script))) break;
    bytes += gzipSync(script).length;
  }
  return bytes / 1000;
}
