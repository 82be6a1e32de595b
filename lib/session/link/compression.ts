import { deflateSync, Inflate } from "fflate";
import { MAX_BYTES } from "../limits";
import { decodeArithmetic, encodeArithmetic } from "./arithmetic";
import { concatenate } from "./bytes";
import { damaged, overLimit } from "./refusals";

// The first byte names the method. Prediction gives the shortest links, and deflate is fast enough for any size.
const PREDICTED = 0;
const DEFLATED = 1;

/** Prediction takes about a second for this much, which is also what a made-up link can cost. */
const LARGEST_PREDICTED = 262_144;

/** Deflate expands at most 1,032 times, so one step overshoots the limit by about 4 MB at most. */
const INFLATE_STEP = 4096;
/** A stored block yields nothing until its last byte, and holds at most 64 KiB. */
const LONGEST_SILENCE = 65_536 + 2 * INFLATE_STEP;

export function compress(bytes: Uint8Array): Uint8Array {
  const size = bytes.length;
  if (size > MAX_BYTES) throw overLimit();
  if (size > LARGEST_PREDICTED) return concatenate([[DEFLATED], deflateSync(bytes, { level: 4 })]);
  return concatenate([[PREDICTED, size >> 16, (size >> 8) & 255, size & 255], encodeArithmetic(bytes)]);
}

export function decompress(bytes: Uint8Array): Uint8Array {
  if (bytes[0] === DEFLATED) return inflate(bytes.subarray(1));
  const size = bytes.subarray(1, 4).reduce((sum, byte) => sum * 256 + byte, 0);
  if (bytes[0] !== PREDICTED || size > LARGEST_PREDICTED) throw damaged();
  return decodeArithmetic(bytes.subarray(4), size);
}

function inflate(bytes: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let silence = 0;
  const stream = new Inflate((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    silence = chunk.length > 0 ? 0 : silence + INFLATE_STEP;
  });
  for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
    stream.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    if (size > MAX_BYTES) throw overLimit();
    // Bytes after the end of the stream would be copied again at every step.
    if (silence > LONGEST_SILENCE) throw damaged();
  }
  return concatenate(chunks);
}
