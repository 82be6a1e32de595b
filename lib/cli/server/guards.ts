import { timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { ApiError } from "./api-error";
import { LOOPBACK } from "./listen";

const LOOPBACK_NAMES = [LOOPBACK, "localhost", "[::1]"];

function loopbackUrls(port: number): URL[] {
  return LOOPBACK_NAMES.map((name) => new URL(`http://${name}:${port}`));
}

/** Stops DNS rebinding, in which another site's name is made to resolve to this computer. */
export function hostProblem(host: string | undefined, port: number): string | undefined {
  const isOwn = loopbackUrls(port).some((url) => url.host === host?.toLowerCase());
  return isOwn ? undefined : `Toolfiddle answers only at http://${LOOPBACK}:${port} and http://localhost:${port}.`;
}

export function requireOwnHost(port: number): MiddlewareHandler {
  return async ({ req }, next) => {
    const problem = hostProblem(req.header("host"), port);
    if (problem) throw new ApiError(403, problem);
    await next();
  };
}

export function requireOwnOrigin(pagePort: number): MiddlewareHandler {
  const origins = loopbackUrls(pagePort).map((url) => url.origin);
  return async ({ req }, next) => {
    // Browsers leave the header out of a GET from the same origin.
    const origin = req.header("origin");
    if (origin !== undefined && !origins.includes(origin)) {
      throw new ApiError(403, "Only the page that this server serves may use its API.");
    }
    await next();
  };
}

export function requireToken(token: string): MiddlewareHandler {
  const expected = Buffer.from(token);
  return async ({ req }, next) => {
    const given = Buffer.from(req.header(TOKEN_HEADER) ?? "");
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
      throw new ApiError(
        403,
        "The launch token is missing or wrong. Open the URL that toolfiddle printed at its start.",
      );
    }
    await next();
  };
}
