import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

/** Next puts a hash in the path of everything here. */
const HASHED_ASSETS = "/_next/static/";

/** Serves the static export. */
export function createSite(folder: string): Hono {
  const site = new Hono();
  site.use(async (context, next) => {
    await next();
    const isImmutable = context.res.ok && context.req.path.startsWith(HASHED_ASSETS);
    context.header("cache-control", isImmutable ? "public, max-age=31536000, immutable" : "no-cache");
  });
  site.use(serveStatic({ root: folder }));
  return site;
}
