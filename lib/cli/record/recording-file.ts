import { appendFileSync, existsSync, openSync } from "node:fs";
import { MAX_BYTES, MAX_BYTES_LABEL } from "@/lib/session/limits";
import { UsageError } from "../command-error";

const ONLY_THE_OWNER = 0o600;

/** A new file that lines are added to. Each is with the system when `append` returns, so a kill loses none. */
export class RecordingFile {
  private readonly descriptor: number;
  private size = 0;

  constructor(readonly path: string = unusedName()) {
    try {
      this.descriptor = openSync(path, "ax", ONLY_THE_OWNER);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const cause = code === "EEXIST" ? "exists already, and is never overwritten" : `cannot be created (${code})`;
      throw new UsageError(`${path} ${cause}. Name another file with --out.`, "toolfiddle record");
    }
  }

  /** It throws with a message for the user. */
  append(line: string): void {
    const bytes = Buffer.from(line);
    if (this.size + bytes.length > MAX_BYTES) {
      throw new Error(`${this.path} would pass ${MAX_BYTES_LABEL}, the most that can be opened.`);
    }
    try {
      appendFileSync(this.descriptor, bytes);
    } catch (error) {
      throw new Error(`${this.path} cannot be written (${(error as NodeJS.ErrnoException).code}).`);
    }
    this.size += bytes.length;
  }
}

function unusedName(): string {
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "").replace("T", "-");
  for (let number = 1; ; number++) {
    const name = `recording-${time}${number > 1 ? `-${number}` : ""}.toolfiddle.jsonl`;
    if (!existsSync(name)) return name;
  }
}
