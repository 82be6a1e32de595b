import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Outcome } from "./file-report";

/** Bundled apart from the command and put beside it, so that the server starts without reading the rules. */
export const WORKER_FILE = "check.worker.mjs";

const BASE_SECONDS = 10;
const CHARACTERS_PER_FURTHER_SECOND = 200_000;

/** Checks texts in a thread, so that one that never ends or runs out of memory does not take the others with it. */
export class Checker {
  private worker: Worker | undefined;

  async check(text: string, provider: string | undefined): Promise<Outcome> {
    const seconds = BASE_SECONDS + Math.floor(text.length / CHARACTERS_PER_FURTHER_SECOND);
    this.worker ??= new Worker(new URL(WORKER_FILE, import.meta.url));
    this.worker.postMessage({ text, provider });
    try {
      const [outcome] = await once(this.worker, "message", { signal: AbortSignal.timeout(seconds * 1000) });
      return outcome;
    } catch (error) {
      await this.close();
      return { error: causeOf(error as NodeJS.ErrnoException, seconds) };
    }
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }
}

function causeOf(error: NodeJS.ErrnoException, seconds: number): string {
  if (error.code === "ABORT_ERR") {
    return `The check was stopped after ${seconds} s. The usual cause is a \`pattern\` in a schema that backtracks without end, such as \`(a+)+$\`.`;
  }
  if (error.code === "ERR_WORKER_OUT_OF_MEMORY") {
    return "The check ran out of memory. Split the file, or allow more, as in NODE_OPTIONS=--max-old-space-size=8192.";
  }
  return `Toolfiddle failed to check this: ${error.message}`;
}
