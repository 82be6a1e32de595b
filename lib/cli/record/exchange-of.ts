import type { IncomingMessage } from "node:http";
import { brotliDecompressSync, constants, unzipSync } from "node:zlib";
import type { Passed } from "@/lib/import/recording/joiner";
import { withProgress } from "@/lib/loop/call-model";
import { readBaseUrl } from "@/lib/models/base-url";
import { Intake } from "@/lib/models/intake";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { createMasker, isKeyLike, MASK, type Masker, maskerOf, SECRET_SHAPE } from "@/lib/session/secrets";
import type { HeaderList, StoredResponse, WireId } from "@/lib/session/types";
import type { Copy, Traffic } from "./pass-through";

/** Any other header can identify an account, so only its name is kept. */
const KEPT_HEADER =
  /^(accept(-encoding)?|content-(type|length|encoding)|user-agent|anthropic-(version|beta)|openai-beta|x-goog-api-client|x-stainless-.*)$/;
const CREDENTIAL_HEADER = /auth|key|token|secret|cookie|passw|signature/;
const OWN_HEADER = /^(host|connection|keep-alive|transfer-encoding)$/;

/** Traffic as a session may hold it, and what masks its credentials. It throws with a message for the user. */
export function exchangeOf(wire: WireId, traffic: Traffic): { passed: Passed; mask: Masker } {
  const { url, request, sent, response, received, startedAt, durationMs } = traffic;
  if (sent.isTooLarge) throw new Error(`its request is over the limit of ${MAX_BYTES_LABEL}.`);
  const headers: HeaderList = Object.entries(request.headers).map(([name, value]) => [name, String(value)]);
  const address = readBaseUrl(url.href);
  const secrets = [
    ...headers.filter(([name]) => CREDENTIAL_HEADER.test(name)).map(([, value]) => value),
    ...(address?.secrets ?? []),
  ];
  const mask = createMasker(secrets);
  const text = Buffer.concat(decoded(sent, request).map(({ bytes }) => bytes)).toString();
  const body = maskerOf(secrets.filter(isKeyLike))(text);
  const [, query] = address?.masked.split("?") ?? [];
  const ending = received.isTooLarge ? { kind: "too-large" as const } : traffic.ending;
  const passed: Passed = {
    wire,
    startedAt,
    durationMs,
    request: {
      url: url.origin + url.pathname.replace(SECRET_SHAPE, MASK) + (query ? `?${query}` : ""),
      headers: headers
        .filter(([name]) => !OWN_HEADER.test(name))
        .map(([name, value]) => [name, KEPT_HEADER.test(name) ? value : MASK]),
      body,
      changes: body === text ? [] : [`A credential in this request was replaced with ${MASK} for the recording.`],
      relayed: false,
    },
    ...(response && { response: storedResponse(wire, response, received, mask) }),
    ending: ending.detail ? { ...ending, detail: mask(ending.detail, true) } : ending,
  };
  return { passed, mask };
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
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  const last = chunks.at(-1);
  if (encoding === "identity" || !last) return chunks;
  const packed = Buffer.concat(chunks.map(({ bytes }) => bytes));
  const maxOutputLength = MAX_BYTES;
  if (encoding === "br") {
    return [
      {
        ...last,
        bytes: brotliDecompressSync(packed, { maxOutputLength, finishFlush: constants.BROTLI_OPERATION_FLUSH }),
      },
    ];
  }
  if (encoding !== "gzip" && encoding !== "deflate") {
    throw new Error(`it is compressed as ${encoding}. Have your app send \`accept-encoding: gzip\`.`);
  }
  return [{ ...last, bytes: unzipSync(packed, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH }) }];
}
