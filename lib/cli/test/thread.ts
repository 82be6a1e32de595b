import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { TimeLimit } from "@/lib/loop/time-limits";
import type { WorkerApi } from "./runner.worker";

/** Bundled apart from the command, and put beside it. */
export const TEST_WORKER_FILE = "test.worker.mjs";

type Task = { [Name in keyof WorkerApi]: { name: Name; args: Parameters<WorkerApi[Name]> } }[keyof WorkerApi];

/** Runs users' patterns and code one task at a time, so that one that never ends takes no other with it. */
export class StoppableThread {
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();

  /** The `preparation` does not count against the limit. It rejects, with a message for the user, if it is stopped. */
  run(task: Task, limit: TimeLimit, preparation?: Task): Promise<unknown> {
    const done = this.last.then(() => this.withinLimit(task, limit, preparation));
    this.last = done.catch(() => undefined);
    return done;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }

  private async withinLimit(task: Task, { ms, tooSlow }: TimeLimit, preparation?: Task): Promise<unknown> {
    try {
      if (!this.worker) await this.ask({ name: "ready", args: [] });
      if (preparation) await this.ask(preparation);
      return await this.ask(task, AbortSignal.timeout(Math.ceil(ms)));
    } catch (error) {
      await this.close();
      throw (error as NodeJS.ErrnoException).code === "ABORT_ERR" ? new Error(tooSlow) : error;
    }
  }

  private async ask(task: Task, signal?: AbortSignal): Promise<unknown> {
    this.worker ??= new Worker(new URL(TEST_WORKER_FILE, import.meta.url));
    this.worker.postMessage(task);
    const [answer] = await once(this.worker, "message", { signal });
    return answer;
  }
}
