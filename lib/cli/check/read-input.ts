import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { textOf } from "@/lib/import/file-text";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { STANDARD_INPUT } from "./check-arguments";

const CAUSES = new Map([
  ["ENOENT", "There is no such file."],
  ["EISDIR", "This is a folder. Name the files in it, as in logs/*.json."],
]);

/** A pipe has no size to ask for, so the limit is kept while reading. */
export async function readInput(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === STANDARD_INPUT ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new UnreadablePaste(`This is over the limit of ${MAX_BYTES_LABEL}.`);
      chunks.push(chunk);
    }
  } catch (error) {
    const { code = "", errno } = error as NodeJS.ErrnoException;
    if (errno === undefined) throw error;
    throw new UnreadablePaste(
      CAUSES.get(code) ?? `It cannot be opened: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`,
    );
  }
  return textOf(Buffer.concat(chunks));
}
