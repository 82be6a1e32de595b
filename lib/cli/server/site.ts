import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

/** Next puts a hash in the path of everything here. */
const HASHED_ASSETS = "/_next/static/";

/** Cross-origin isolation, which lets a model in the page use threads. `require-corp` would stop the probe for CORS. */
const ISOLATION_HEADERS = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "credentialless",
};

/** Serves the static export. */
export function createSite(folder: string): Hono {
  const site = new Hono();
  site.use(async (context, next) => {
    await next();
    const isImmutable = context.res.ok && context.req.path.startsWith(HASHED_ASSETS);
    context.header("cache-control", isImmutable ? "public, max-age=31536000, immutable" : "no-cache");
    for (const [name, value] of Object.entries(ISOLATION_HEADERS)) context.header(name, value);
  });
  site.use(serveStatic({ root: folder }));
  return site;
}
