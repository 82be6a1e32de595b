import { readFile } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { join } from "node:path";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import serveStatic from "serve-static";

/** Next puts a hash in the path of everything here. */
const HASHED_ASSETS = "/_next/static/";

/** Cross-origin isolation, which lets a model in the page use threads. `require-corp` would stop the probe for CORS. */
const ISOLATION_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "credentialless",
};

function setHeaders(response: ServerResponse): void {
  const isImmutable = response.req.url?.startsWith(HASHED_ASSETS);
  response.setHeader("cache-control", isImmutable ? "public, max-age=31536000, immutable" : "no-cache");
  for (const [name, value] of Object.entries(ISOLATION_HEADERS)) response.setHeader(name, value);
}

/** Serves the static export. Hono's own `serveStatic` goes through web streams, which slows the first screen. */
export function createSite(folder: string): Hono<{ Bindings: HttpBindings }> {
  const serveFile = serveStatic(folder, { setHeaders });
  return new Hono<{ Bindings: HttpBindings }>().all("*", async ({ env: { incoming, outgoing }, html }) => {
    const isServed = await new Promise<boolean>((resolve) => {
      outgoing.once("close", () => resolve(true));
      serveFile(incoming, outgoing, () => resolve(false));
    });
    if (isServed) return RESPONSE_ALREADY_SENT;
    return html(await readFile(join(folder, "404.html"), "utf8"), 404, { "cache-control": "no-cache" });
  });
}
