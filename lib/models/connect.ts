import type { Ending } from "@/lib/session/types";
import type { Outgoing } from "./address";
import { RELAY_ERROR_HEADER } from "./relay-protocol";

const PROBE_TIME_LIMIT_MS = 3000;

export interface ConnectOptions {
  signal?: AbortSignal;
  /** The simulated model takes its time, so that it can be watched. */
  paced?: boolean;
  /** The model that runs in the page, where there is a page. */
  inBrowser?: typeof fetch;
  /** There is no CORS to rule out, and `fetch` tells why it failed. */
  outsidePage?: boolean;
}

/**
 * llama.cpp closes a connection after a stream although it has promised to keep it, and the next request is then lost.
 * A browser tries again by itself. Elsewhere, only a connection that costs a TLS handshake is worth that risk.
 */
export const reusesConnections = (url: string): boolean => url.startsWith("https:");

/** Opens the request. A provider, the relay and the models in the page all answer as `fetch` does. */
export async function connect(
  outgoing: Outgoing,
  body: string | undefined,
  options: ConnectOptions = {},
): Promise<Response | Ending> {
  const { signal } = options;
  const closes = options.outsidePage && outgoing.route === "direct" && !reusesConnections(outgoing.url);
  try {
    const send = await fetchFor(outgoing, options);
    const response = await send(outgoing.url, {
      method: body === undefined ? "GET" : "POST",
      headers: closes ? [...outgoing.headers, ["connection", "close"]] : outgoing.headers,
      body,
      signal,
      credentials: "omit",
      referrerPolicy: "no-referrer",
      // Following one would carry the key to an origin that it was not entered for.
      redirect: "manual",
    });
    if (response.type === "opaqueredirect") {
      return {
        kind: "unreachable",
        detail: "The server answered with a redirect, which is not followed. Enter the final URL.",
      };
    }
    const relayFailed = outgoing.route === "relay" && response.headers.has(RELAY_ERROR_HEADER);
    return relayFailed ? { kind: "unreachable", detail: await response.text() } : response;
  } catch (error) {
    const mayBeCors = outgoing.route === "direct" && !options.outsidePage;
    const isBlocked = !signal?.aborted && mayBeCors && (await answersAtAll(outgoing.url, signal));
    if (signal?.aborted) return { kind: "stopped" };
    const { message, cause } = error as Error;
    const detail = (options.outsidePage && cause instanceof Error && cause.message) || message;
    return { kind: isBlocked ? "blocked" : "unreachable", detail };
  }
}

async function fetchFor({ route, wire }: Outgoing, { paced, inBrowser }: ConnectOptions): Promise<typeof fetch> {
  if (route === "simulated") return (await import("./simulated/fetch")).simulatedFetch(wire, { paced });
  if (route !== "browser") return fetch;
  if (!inBrowser) throw new Error("This model runs only in a browser.");
  return inBrowser;
}

/** A page is told nothing about why `fetch` failed. A bare request, with no key, tells CORS from no connection. */
async function answersAtAll(url: string, signal: AbortSignal | undefined): Promise<boolean> {
  const timeLimit = AbortSignal.timeout(PROBE_TIME_LIMIT_MS);
  try {
    await fetch(new URL(url).origin, {
      method: "HEAD",
      mode: "no-cors",
      credentials: "omit",
      referrerPolicy: "no-referrer",
      signal: signal ? AbortSignal.any([signal, timeLimit]) : timeLimit,
    });
    return true;
  } catch {
    return false;
  }
}
