import type { Readable } from "node:stream";

/** Empty lines come too. Newer versions of `readline` also split at U+2028 and U+2029, which a JSON string may hold. */
export function splitLines(stream: Readable, onLine: (line: string) => void): void {
  let begun = "";
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const [first = "", ...others] = chunk.split(/[\r\n]/);
    begun += first;
    for (const next of others) {
      onLine(begun);
      begun = next;
    }
  });
  stream.on("end", () => onLine(begun));
}
