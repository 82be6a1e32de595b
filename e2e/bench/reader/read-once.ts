import { buffer } from "node:stream/consumers";
import { READERS, type ReaderName } from "./readers";

// A program: it reads the stream on stdin with the reader that its argument names, and prints a `Read`.

const CHUNK_BYTES = 64 * 1024;

export interface Read {
  cpuMs: number;
  argumentsText: string | undefined;
}

function inChunks(bytes: Buffer): ReadableStream<Uint8Array> {
  let start = 0;
  return new ReadableStream({
    pull(controller) {
      controller.enqueue(bytes.subarray(start, start + CHUNK_BYTES));
      start += CHUNK_BYTES;
      if (start >= bytes.length) controller.close();
    },
  });
}

const body = inChunks(await buffer(process.stdin));
const before = process.cpuUsage();
const argumentsText = await READERS[process.argv[2] as ReaderName](body);
const { user, system } = process.cpuUsage(before);
const read: Read = { cpuMs: (user + system) / 1000, argumentsText };
console.log(JSON.stringify(read));
