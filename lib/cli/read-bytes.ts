import { MAX_BYTES } from "@/lib/session/limits";

/** Undefined past the limit, which is kept while reading because a pipe has no size to ask for. */
export async function bytesWithinLimit(stream: AsyncIterable<Buffer>): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_BYTES) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
