import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { setTimeout as delay } from "node:timers/promises";
import { createMasker, type Masker } from "@/lib/session/secrets";
import { ApiError } from "../server/api-error";
import { decodedBody, maskBody } from "./mask-body";
import { maskHeader, pageHeaders } from "./response-headers";
import { arrivedBytes, sendUpstream } from "./upstream";

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
/** A browser throws away what the page has not yet read when a response fails, so the page gets a moment to read. */
const PAUSE_BEFORE_CUT_MS = 250;

interface Destination {
  url: URL;
  headers: Record<string, string>;
  /** Masked wherever they come back. */
  secrets: string[];
}

/** Sends the page's request on and streams the answer back. Throws an `ApiError` only before the answer has begun. */
export async function forward(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  { url, headers, secrets }: Destination,
): Promise<void> {
  const { method = "GET" } = incoming;
  const mask = createMasker(secrets);

  const abort = new AbortController();
  outgoing.on("close", () => abort.abort());
  const body = method === "POST" ? await buffer(incoming) : undefined;
  const upstream = await sendUpstream(url, { method, headers, body, signal: abort.signal }).catch((error) => {
    throw new ApiError(502, mask(`The relay got no answer from ${url.origin}: ${describeCause(error)}.`, true));
  });

  const { statusCode = 502, headers: answered } = upstream;
  if (REDIRECT_STATUSES.has(statusCode) && answered.location !== undefined) {
    const destination = URL.parse(answered.location, url.href)?.origin ?? "an invalid URL";
    const sentence = `The endpoint redirected (${statusCode}) to ${destination}, and the relay follows no redirect.`;
    throw new ApiError(502, mask(sentence, true));
  }
  const maskAnswer: Masker = (text, isError) => mask(text, isError || statusCode >= 400);
  await streamAnswer(upstream, outgoing, secrets.length > 0 ? maskAnswer : undefined);
}

/** When every address of a host fails, the error has a code and no message. */
export function describeCause({ code = "", message }: NodeJS.ErrnoException): string {
  const cause = message.trim();
  return cause.includes(code) ? cause : `${code} ${cause}`.trim();
}

async function streamAnswer(upstream: IncomingMessage, outgoing: ServerResponse, mask?: Masker): Promise<void> {
  const { statusCode = 502, statusMessage = "", rawHeaders } = upstream;
  const body = mask ? maskBody(decodedBody(upstream), mask) : arrivedBytes(upstream);
  const headers = pageHeaders(rawHeaders, mask);
  outgoing.writeHead(statusCode, mask ? maskHeader(statusMessage, mask) : statusMessage, headers);
  outgoing.flushHeaders();

  const isWhole = await pipeline(body, outgoing, { end: false }).then(
    () => upstream.complete,
    () => false,
  );
  if (isWhole) outgoing.end();
  else await cutResponse(outgoing);
}

export async function cutResponse(outgoing: ServerResponse): Promise<void> {
  await delay(PAUSE_BEFORE_CUT_MS);
  // Closing without the last chunk is how HTTP says that a body broke off.
  outgoing.socket?.destroySoon();
}
