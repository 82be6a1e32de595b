import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { MAX_BYTES } from "@/lib/session/limits";
import type { Ending } from "@/lib/session/types";
import { cutResponse, describeCause } from "../relay/forward";
import { isHopByHop } from "../relay/hop-by-hop";
import { arrivedBytes, sendUpstream } from "../relay/upstream";
import { refuseApp } from "../server/app-error";

/** A body as it went by. It is given up at the limit, while the bytes go on passing. */
export class Copy {
  readonly chunks: { bytes: Buffer; atMs: number }[] = [];
  isTooLarge = false;
  private size = 0;

  add(bytes: Buffer, atMs: number): void {
    this.size += bytes.length;
    this.isTooLarge = this.size > MAX_BYTES;
    if (!this.isTooLarge) this.chunks.push({ bytes, atMs });
  }
}

export interface Traffic {
  url: URL;
  startedAt: number;
  durationMs: number;
  request: IncomingMessage;
  sent: Copy;
  response?: IncomingMessage;
  received: Copy;
  ending: Ending;
}

/** Passes one request and its response on, byte for byte and as they come. `onEnd` is called once. */
export async function passThrough(
  url: URL,
  request: IncomingMessage,
  outgoing: ServerResponse,
  onEnd: (traffic: Traffic) => void,
): Promise<void> {
  const startedAt = Date.now();
  const started = performance.now();
  const elapsed = (): number => Math.round(performance.now() - started);
  const [sent, received] = [new Copy(), new Copy()];
  const abort = new AbortController();
  const { signal } = abort;
  let response: IncomingMessage | undefined;
  let hasEnded = false;
  const end = (ending: Ending): void => {
    if (!hasEnded) onEnd({ url, startedAt, durationMs: elapsed(), request, sent, response, received, ending });
    hasEnded = true;
  };
  outgoing.on("close", () => abort.abort());
  request.on("data", (bytes) => sent.add(bytes, 0));

  try {
    const headers = ["Host", url.host, ...endToEnd(request.rawHeaders, "host", "expect")];
    response = await sendUpstream(url, { method: request.method ?? "GET", headers, body: request, signal });
  } catch (error) {
    const detail = `toolfiddle record got no answer from ${url.origin}: ${describeCause(error as Error)}.`;
    const ending: Ending = signal.aborted ? { kind: "stopped" } : { kind: "unreachable", detail };
    if (!request.readableEnded) await takeRest(request);
    end(ending);
    return refuseApp(outgoing, 502, detail);
  }

  outgoing.sendDate = false;
  outgoing.writeHead(response.statusCode ?? 502, response.statusMessage, endToEnd(response.rawHeaders)).flushHeaders();
  for await (const bytes of arrivedBytes(response)) {
    received.add(bytes, elapsed());
    // An app may act on its last byte at once, so by then the exchange is on disk.
    if (response.complete && response.readableLength === 0 && request.readableEnded) end({ kind: "complete" });
    if (!outgoing.write(bytes)) await once(outgoing, "drain", { signal }).catch(() => {});
  }
  const ending: Ending = { kind: response.complete ? "complete" : signal.aborted ? "stopped" : "dropped" };
  if (!request.readableEnded) await takeRest(request);
  end(ending);
  if (response.complete) outgoing.end();
  else await cutResponse(outgoing);
}

/** The upstream is done before the app has sent everything. Left unread, the rest would block the app's connection. */
async function takeRest(request: IncomingMessage): Promise<void> {
  await finished(request.unpipe().resume()).catch(() => {});
}

/** Names and values in turn, in their own order and case, less those that describe one connection. */
function endToEnd(raw: string[], ...alsoLeftOut: string[]): string[] {
  return raw.filter((_text, position) => {
    const name = raw[position - (position % 2)]?.toLowerCase() ?? "";
    return !isHopByHop(name) && !alsoLeftOut.includes(name);
  });
}
