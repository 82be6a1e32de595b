import type { IncomingMessage } from "node:http";
import type { Passed } from "@/lib/import/recording/joiner";
import { readBaseUrl } from "@/lib/models/base-url";
import { Intake } from "@/lib/models/intake";
import { withProgress } from "@/lib/models/with-progress";
import { MAX_BYTES_LABEL } from "@/lib/session/limits";
import { createMasker, isKeyLike, MASK, type Masker, maskerOf } from "@/lib/session/secrets";
import type { Ending, HeaderList, StoredResponse, WireId } from "@/lib/session/types";
import { readResponse } from "@/lib/wire/reader";
import { compressionOf, decompress } from "../server/decompress";
import { bodyCredentials, headerCredentials, maskedPath } from "./credentials";
import type { Copy, Traffic } from "./pass-through";

/** Any other header can identify an account, so only its name is kept. */
const KEPT_HEADER =
  /^(accept(-encoding)?|content-(type|length|encoding)|user-agent|anthropic-(version|beta)|openai-beta|x-goog-api-client|x-stainless-.*)$/;
const OWN_HEADER = /^(host|connection|keep-alive|transfer-encoding)$/;

/** Traffic as a session may hold it, and what masks its credentials. It throws with a message for the user. */
export function exchangeOf(wire: WireId, traffic: Traffic): { passed: Passed; mask: Masker } {
  const { url, request, sent, response, received, startedAt, durationMs } = traffic;
  if (sent.isTooLarge) throw new Error(`its request is over the limit of ${MAX_BYTES_LABEL}.`);
  const headers: HeaderList = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
  const address = readBaseUrl(url.href);
  const text = Buffer.concat(decoded(sent, request).map(({ bytes }) => bytes)).toString();
  const secrets = [...headerCredentials(request.headers), ...(address?.secrets ?? []), ...bodyCredentials(text)];
  const mask = createMasker(secrets);
  const body = maskerOf(secrets.filter(isKeyLike))(text);
  const [, query] = address?.masked.split("?") ?? [];
  const stored = response && storedResponse(wire, response, received, mask);
  const ending = endingOf(wire, traffic, stored);
  const passed: Passed = {
    wire,
    startedAt,
    durationMs,
    request: {
      url: url.origin + maskedPath(url.pathname, request.headers) + (query ? `?${query}` : ""),
      headers: headers
        .filter(([name]) => !OWN_HEADER.test(name))
        .map(([name, value]) => [name, KEPT_HEADER.test(name) ? value : MASK]),
      body,
      changes: body === text ? [] : [`A credential in this request was replaced with ${MASK} for the recording.`],
      relayed: false,
    },
    ...(stored && { response: stored }),
    ending: ending.detail ? { ...ending, detail: mask(ending.detail, true) } : ending,
  };
  return { passed, mask };
}

/** An SDK may hang up as soon as it has a stream's last frame, which stops nothing. */
function endingOf(wire: WireId, { ending, received, response }: Traffic, stored?: StoredResponse): Ending {
  if (received.isTooLarge) return { kind: "too-large" };
  const isStream = response?.headers["content-type"]?.includes("text/event-stream");
  const hadAll = ending.kind === "stopped" && isStream && stored && readResponse(wire, stored.body).ended;
  return hadAll ? { kind: "complete" } : ending;
}

/** It is framed, masked and timed by what takes in the page's own responses. */
function storedResponse(
  wire: WireId,
  response: IncomingMessage,
  received: Copy,
  mask: Masker,
): StoredResponse | undefined {
  const status = response.statusCode ?? 0;
  const headers = new Headers(
    Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]),
  );
  let stored: StoredResponse | undefined;
  let now = 0;
  const intake = new Intake(
    { status, headers, ok: status < 300 },
    { wire, route: "direct" },
    mask,
    () => now,
    (progress) => {
      stored = withProgress(stored, progress);
    },
  );
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  for (const { bytes, atMs } of decoded(received, response)) {
    now = atMs;
    intake.add(decoder.decode(bytes, { stream: true }));
  }
  intake.end(decoder.decode());
  return stored;
}

/** A compressed body comes out as one piece, at the time of its last. */
function decoded({ chunks }: Copy, { headers }: IncomingMessage): Copy["chunks"] {
  const compression = compressionOf(headers);
  const last = chunks.at(-1);
  if (!compression || !last) return chunks;
  return [{ ...last, bytes: decompress(Buffer.concat(chunks.map(({ bytes }) => bytes)), compression) }];
}
