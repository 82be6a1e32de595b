import { Deflate, Inflate } from "fflate";
import { MAX_BYTES } from "../limits";
import { damaged, overLimit } from "./refusals";

/** Deflate expands at most 1,032 times, so one step overshoots the limit by at most 4 MB. */
const INFLATE_STEP = 4096;
/** A stored block yields nothing until its last byte, and holds at most this. */
const LONGEST_SILENCE = 65_540 + INFLATE_STEP;

/** One deflate stream, in which each block gets a Huffman code of its own. */
export function compress(blocks: readonly Uint8Array[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  const deflate = new Deflate({ level: 9, mem: 4 }, (chunk) => chunks.push(chunk));
  blocks.forEach((block, position) => {
    const isLast = position === blocks.length - 1;
    deflate.push(block, isLast);
    if (!isLast) deflate.flush();
  });
  return concatenate(chunks);
}

export function decompress(bytes: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  let silence = 0;
  const inflate = new Inflate((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    silence = chunk.length > 0 ? 0 : silence + INFLATE_STEP;
  });
  for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
    inflate.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    if (size > MAX_BYTES) throw overLimit();
    // Bytes after the end of the stream would be copied again at every step.
    if (silence > LONGEST_SILENCE) throw damaged();
  }
  return concatenate(chunks);
}

function concatenate(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
