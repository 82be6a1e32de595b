import { runInNewContext } from "node:vm";

export class OutOfTime extends Error {}

/** Runs synchronous work, and stops it even inside a regular expression. This is a timer, not a sandbox. */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: milliseconds });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") throw new OutOfTime();
    throw error;
  }
}
