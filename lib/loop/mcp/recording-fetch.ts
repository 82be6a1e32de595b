import type { FetchLike } from "@modelcontextprotocol/client";
import { parseStrict } from "@/lib/json/source";
import { tryParse } from "@/lib/json/value";
import { RELAY_ERROR_HEADER } from "@/lib/models/relay-protocol";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { createMasker, type Masker } from "@/lib/session/secrets";
import { FrameSplitter, frameContent } from "@/lib/wire/frames";
import { SIDE_EVENTS } from "./bridge-protocol";
import { LostConnection, type Recording } from "./recording";
import type { McpTarget } from "./types";

const UNREACHABLE = {
  direct:
    "It could not be reached: it is not running there, or it does not allow this page (CORS). `toolfiddle --mcp URL` reaches a server that does not.",
  bridged: "The `toolfiddle` command that runs it is not answering.",
};
const REDIRECTED = "It redirects to another address, which is not followed. Try it with or without a final slash.";
const HIDDEN_SESSION =
  "It needs its session id back, but hides it from this page. Its CORS settings need `Access-Control-Expose-Headers: Mcp-Session-Id`, or else use `toolfiddle --mcp URL`.";

/** The `fetch` under the official client. It records each message as text, which the client has only as values. */
export function recordingFetch(target: McpTarget, current: () => Recording): FetchLike {
  return async (url, init = {}) => {
    // A standing stream would use up one of a browser's six connections, for news that nothing here waits for.
    const isStandingStream = init.method === "GET" && !new Headers(init.headers).has("last-event-id");
    if (isStandingStream) return new Response(null, { status: 405 });

    const recording = current();
    const body = typeof init.body === "string" ? withExactArguments(init.body, recording.argumentsText) : undefined;
    if (body) recording.add("client", body);
    const response = await fetch(url, { ...init, body, credentials: "omit" }).catch((error) => {
      if (!init.signal?.aborted) recording.fail(UNREACHABLE[target.isBridged ? "bridged" : "direct"], LostConnection);
      throw error;
    });
    if (response.type === "opaqueredirect") recording.fail(REDIRECTED);
    if (response.headers.has(RELAY_ERROR_HEADER)) recording.fail(await response.clone().text(), LostConnection);
    if (!target.isBridged && (await missesSessionId(init, response))) recording.fail(HIDDEN_SESSION);
    if (!response.body) return response;

    const mask = createMasker(target.secrets, body);
    const isWhole = response.ok && !response.headers.get("content-type")?.includes("event-stream");
    const onEnd = (): unknown => isWhole && recording.requireAnswer(tryParse(body ?? ""));
    const tap = tapInto(recording, (text) => mask(text, !response.ok), onEnd);
    return new Response(response.body.pipeThrough(tap), response);
  };
}

/** Only after the older handshake does a request name its revision and not its method. */
async function missesSessionId(init: RequestInit, response: Response): Promise<boolean> {
  const sent = new Headers(init.headers);
  const followsHandshake = sent.has("mcp-protocol-version") && !sent.has("mcp-method");
  if (response.status !== 400 || !followsHandshake || sent.has("mcp-session-id")) return false;
  return /session/i.test(await response.clone().text());
}

function withExactArguments(body: string, argumentsText: string | undefined): string {
  const span = argumentsText === undefined ? undefined : parseStrict(body).source?.at("params", "arguments")?.span;
  return span ? body.slice(0, span.offset) + argumentsText + body.slice(span.offset + span.length) : body;
}

function tapInto(recording: Recording, mask: Masker, onEnd: () => void): TransformStream<Uint8Array, Uint8Array> {
  const decoder = new TextDecoder();
  const splitter = new FrameSplitter();
  let size = 0;
  const record = (frames: string[]): void => {
    for (const frame of frames) recordFrame(recording, mask(frame));
  };
  return new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BYTES) {
        recording.fail(`Its answer is over the limit of ${MAX_BYTES_LABEL}.`);
        return stream.terminate();
      }
      record(splitter.push(decoder.decode(chunk, { stream: true })));
      stream.enqueue(chunk);
    },
    flush() {
      record(splitter.end());
      onEnd();
    },
  });
}

function recordFrame(recording: Recording, frame: string): void {
  const { event, data } = frameContent(frame);
  if (!data) return;
  const from = SIDE_EVENTS.find((name) => name === event) ?? "server";
  recording.add(from, data);
  if (from === "exit") recording.fail(data, LostConnection);
  // Clients pass over a stray line of logging, but nothing is going to make up for a broken message.
  const isBroken = from === "stdout" && /^\s*\{.*"jsonrpc"/.test(data);
  if (isBroken) recording.fail("It wrote a message that is not valid JSON.");
}
