import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Browser } from "@playwright/test";
import { type BuildOptions, buildSync } from "esbuild";
import { coldPage, untilIdle } from "../harness/browser";
import { type Cost, measurePress } from "../harness/meter";
import { TURN_END } from "../harness/paint-watch";
import { installPeer } from "../harness/peers";
import { eventStream, startReplayServer } from "../harness/replay-server";
import type { Burst } from "./streams";

const HTML = '<!doctype html><meta charset="utf-8"><script type="module" src="/page.js"></script>';

const pagePath = (name: string): string => fileURLToPath(new URL(`pages/${name}`, import.meta.url));

export function bundleBarePage(): string {
  return bundle({ entryPoints: [pagePath("bare.ts")] });
}

export function bundleUseChatPage(): string {
  const contents = readFileSync(pagePath("use-chat.jsx"), "utf8");
  // Imports resolve in the peer's folder, so that the page and the hook share one React.
  return bundle({ stdin: { contents, loader: "jsx", resolveDir: installPeer("use-chat") }, jsx: "automatic" });
}

function bundle(input: BuildOptions): string {
  const define = { "process.env.NODE_ENV": '"production"' };
  const { outputFiles } = buildSync({ ...input, bundle: true, minify: true, format: "esm", define, write: false });
  return outputFiles.map(({ text }) => text).join("");
}

export async function measurePeerPage(browser: Browser, script: string, burst: Burst): Promise<Cost> {
  using server = await startReplayServer({
    "/": () => ({ body: HTML, headers: { "content-type": "text/html" } }),
    "/page.js": () => ({ body: script, headers: { "content-type": "text/javascript" } }),
    "/api/chat": () => eventStream(burst.bytes),
  });
  await using page = await coldPage(browser);
  await page.goto(server.url);
  await untilIdle(page);
  const cost = await measurePress(browser, page, "Send", TURN_END);
  const shown = await page.locator("pre").textContent();
  if (shown !== burst.argumentsText)
    throw new Error(`The peer did not end with the arguments: ${shown?.slice(0, 200)}`);
  return cost;
}
