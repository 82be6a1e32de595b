import type { IncomingHttpHeaders } from "node:http";
import { brotliDecompressSync, constants, inflateRawSync, unzipSync } from "node:zlib";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";

// A body may have broken off, so each gives as much as there is.
const ZLIB_OPTIONS = { maxOutputLength: MAX_BYTES, finishFlush: constants.Z_SYNC_FLUSH };
const BROTLI_OPTIONS = { maxOutputLength: MAX_BYTES, finishFlush: constants.BROTLI_OPERATION_FLUSH };

const DECOMPRESSORS = new Map<string, (packed: Buffer) => Buffer>([
  ["br", (packed) => brotliDecompressSync(packed, BROTLI_OPTIONS)],
  ["gzip", (packed) => unzipSync(packed, ZLIB_OPTIONS)],
  ["deflate", (packed) => (hasZlibHeader(packed) ? unzipSync : inflateRawSync)(packed, ZLIB_OPTIONS)],
]);

/** Some servers leave it out, and clients accept that. */
function hasZlibHeader([method = 0, flags = 0]: Buffer): boolean {
  return method % 16 === 8 && (method * 256 + flags) % 31 === 0;
}

/** Undefined for a body that is not compressed. */
export function compressionOf(headers: IncomingHttpHeaders): string | undefined {
  const encoding = headers["content-encoding"]?.toLowerCase();
  return encoding && encoding !== "identity" ? encoding : undefined;
}

/** It throws with a message for the user. */
export function decompress(packed: Buffer, compression: string): Buffer {
  const decompressor = DECOMPRESSORS.get(compression);
  if (!decompressor) {
    throw new Error(`A body is compressed as ${compression}. Have your app send \`accept-encoding: gzip\`.`);
  }
  try {
    return decompressor(packed);
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new Error(
      isTooLarge
        ? `A body is over the limit of ${MAX_BYTES_LABEL} once it is decompressed.`
        : `A body is marked as ${compression}, and cannot be decompressed.`,
    );
  }
}
