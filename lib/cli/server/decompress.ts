import type { IncomingHttpHeaders } from "node:http";
import { pipeline, Readable, type Transform } from "node:stream";
import zlib, { constants, type ZlibOptions } from "node:zlib";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";

type Options = Pick<ZlibOptions, "finishFlush" | "maxOutputLength">;

interface Format {
  whole(packed: Buffer, options: Options): Buffer;
  streamed(options: Options): Transform;
  /** A body may have broken off, and with this it gives as much as there is. */
  finishFlush: number;
}

const ZLIB_OR_GZIP: Format = { whole: zlib.unzipSync, streamed: zlib.createUnzip, finishFlush: constants.Z_SYNC_FLUSH };
const RAW_DEFLATE: Format = { ...ZLIB_OR_GZIP, whole: zlib.inflateRawSync, streamed: zlib.createInflateRaw };
const BROTLI: Format = {
  whole: zlib.brotliDecompressSync,
  streamed: zlib.createBrotliDecompress,
  finishFlush: constants.BROTLI_OPERATION_FLUSH,
};
const ZSTD: Format = {
  whole: zlib.zstdDecompressSync,
  streamed: zlib.createZstdDecompress,
  finishFlush: constants.ZSTD_e_flush,
};

const HEADER_LENGTH = 2;

/** By `content-encoding`, and by the first bytes of the body. */
const FORMATS = new Map<string, (start: Buffer) => Format>([
  ["br", () => BROTLI],
  ["zstd", () => ZSTD],
  ["gzip", () => ZLIB_OR_GZIP],
  ["deflate", (start) => (hasZlibHeader(start) ? ZLIB_OR_GZIP : RAW_DEFLATE)],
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
  const format = FORMATS.get(compression)?.(packed);
  if (!format) {
    throw new Error(`A body is compressed as ${compression}. Have your app send \`accept-encoding: gzip\`.`);
  }
  try {
    return format.whole(packed, { maxOutputLength: MAX_BYTES, finishFlush: format.finishFlush });
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new Error(
      isTooLarge
        ? `A body is over the limit of ${MAX_BYTES_LABEL} once it is decompressed.`
        : `A body is marked as ${compression}, and cannot be decompressed.`,
    );
  }
}

/** The same for a body that is still arriving, which its reader has to limit. Undefined for an unknown compression. */
export function decompressing(body: AsyncGenerator<Buffer>, compression: string): AsyncIterable<Buffer> | undefined {
  const formatOf = FORMATS.get(compression);
  return formatOf && decompressedChunks(body, formatOf);
}

async function* decompressedChunks(
  body: AsyncGenerator<Buffer>,
  formatOf: (start: Buffer) => Format,
): AsyncGenerator<Buffer> {
  let start = Buffer.alloc(0);
  while (start.length < HEADER_LENGTH) {
    const { done, value } = await body.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  const { streamed, finishFlush } = formatOf(start);
  const decoder = streamed({ finishFlush });
  decoder.write(start);
  // An error reaches whoever reads the decoder.
  yield* pipeline(Readable.from(body), decoder, () => {});
}
