import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { textOf } from "@/lib/import/file-text";
import { UnreadablePaste } from "@/lib/import/text/paste";
import { MAX_BYTES_LABEL } from "@/lib/session/limits";
import { bytesWithinLimit } from "../read-bytes";
import { STANDARD_INPUT } from "./check-arguments";

const CAUSES = new Map([
  ["ENOENT", "There is no such file."],
  ["EISDIR", "This is a folder. Name the files in it, as in logs/*.json."],
]);

export async function readInput(file: string): Promise<string> {
  const bytes = await bytesWithinLimit(file === STANDARD_INPUT ? process.stdin : createReadStream(file)).catch(explain);
  if (!bytes) throw new UnreadablePaste(`This is over the limit of ${MAX_BYTES_LABEL}.`);
  return textOf(bytes);
}

function explain(error: NodeJS.ErrnoException): never {
  const { code = "", errno } = error;
  if (errno === undefined) throw error;
  throw new UnreadablePaste(CAUSES.get(code) ?? `It cannot be opened: ${getSystemErrorMap().get(errno)?.[1] ?? code}.`);
}
