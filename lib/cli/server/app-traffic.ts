import type { IncomingMessage, ServerResponse } from "node:http";
import { TOKEN_HEADER } from "@/lib/models/relay-protocol";
import { refuseApp } from "./app-error";
import { hostProblem } from "./guards";

interface AppHandler {
  handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
}

const PAGE_PATH = /^\/($|\?|_next\/|learn\b|index\.|icon\.svg|favicon\.ico|__next)/;

/** On a port that the page and the user's app share, whether a request is for the page. */
export function isForPage({ method, url = "", headers }: IncomingMessage): boolean {
  return headers[TOKEN_HEADER] !== undefined || ((method === "GET" || method === "HEAD") && PAGE_PATH.test(url));
}

/** An app has no token, so what keeps web pages out is that a browser always says where a request comes from. */
export async function serveApp(
  app: AppHandler,
  port: number,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Promise<void> {
  const { host, origin, "sec-fetch-site": site } = incoming.headers;
  const isFromPage = origin !== undefined || site !== undefined;
  const problem =
    hostProblem(host, port) ??
    (isFromPage ? "Toolfiddle takes this request from programs, and not from web pages." : undefined);
  if (problem) return refuseApp(outgoing, 403, problem);
  // The app may hang up at any moment, and that ends only its own request.
  await app.handle(incoming, outgoing).catch(() => outgoing.destroy());
}
