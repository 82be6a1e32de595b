import type { IncomingMessage } from "node:http";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import type { Masker } from "@/lib/session/secrets";
import { FrameSplitter } from "@/lib/wire/frames";
import { ApiError } from "../server/api-error";
import { compressionOf, decompressing } from "../server/decompress";
import { arrivedBytes } from "./upstream";

type Body = AsyncIterable<Buffer>;

/** Undoes a `content-encoding`, since a key cannot be seen in compressed bytes. A cut body gives what it has. */
export function decodedBody(response: IncomingMessage): Body {
  const bytes = arrivedBytes(response);
  const compression = compressionOf(response.headers);
  const body = compression ? decompressing(bytes, compression) : bytes;
  if (body) return body;
  throw new ApiError(502, "The endpoint compressed its answer in a format that the relay cannot check for keys.");
}

/**
 * Masks whole frames, so that a key split between two chunks is found. Frames are split as Latin-1, one character
 * to a byte, so that a frame with no key in it goes on byte for byte even if it is not valid UTF-8.
 */
export async function* maskBody(body: Body, mask: Masker): AsyncGenerator<Buffer> {
  const splitter = new FrameSplitter();
  let size = 0;
  for await (const chunk of body) {
    const frames = splitter.push(chunk.toString("latin1"));
    if (frames.length > 0) yield maskFrames(frames, mask);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  yield maskFrames(splitter.end(), mask);
  if (size > MAX_BYTES) throw new Error(`The response is larger than ${MAX_BYTES_LABEL}.`);
}

function maskFrames(frames: string[], mask: Masker): Buffer {
  const bytes = Buffer.from(frames.join(""), "latin1");
  const text = bytes.toString();
  const masked = mask(text);
  return masked === text ? bytes : Buffer.from(masked);
}
