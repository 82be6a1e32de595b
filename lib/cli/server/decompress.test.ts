import { buffer } from "node:stream/consumers";
import { gzipSync, zstdCompressSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { MAX_BYTES } from "@/lib/session/limits";
import { decompress, decompressing } from "./decompress";

async function* inChunks(packed, size) {
  for (let at = 0; at < packed.length; at += size) yield packed.subarray(at, at + size);
}

describe.each([
  ["gzip", gzipSync],
  ["zstd", zstdCompressSync],
])("%s", (name, compress) => {
  async function expectToGive(packed, text) {
    expect(String(decompress(packed, name))).toBe(text);
    for (const size of [1, packed.length]) {
      expect(String(await buffer(decompressing(inChunks(packed, size), name)))).toBe(text);
    }
  }

  test("a body whose events were compressed one by one is read to its end", () =>
    expectToGive(Buffer.concat([compress("one\n"), compress("two\n")]), "one\ntwo\n"));

  test("a body that breaks off gives what it has", () =>
    expectToGive(Buffer.concat([compress("one\n"), compress("two\n").subarray(0, 5)]), "one\n"));

  test("a body that inflates past the limit is refused", () => {
    expect(() => decompress(compress(Buffer.alloc(MAX_BYTES + 1)), name)).toThrow("limit");
  });
});
