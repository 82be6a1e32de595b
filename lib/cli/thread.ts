import { once } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import { oneAtATime } from "@/lib/loop/one-at-a-time";
import type { TimeLimit } from "@/lib/loop/time-limits";

/** Each is bundled apart from the command and put beside it, so that the server starts without reading the rules. */
export const WORKER_FILES = { check: "check.worker.mjs", test: "test.worker.mjs" };

type Functions = Record<string, (...args: never[]) => unknown>;
type Task<Api extends Functions> = { [Name in keyof Api]: { name: Name; args: Parameters<Api[Name]> } }[keyof Api];

/** Its message is the limit's own. */
export class TooSlow extends Error {}

/** Runs one task at a time, so that one that never ends, or runs out of memory, takes no other with it. */
export class StoppableThread<Api extends Functions> {
  private worker: Worker | undefined;
  private readonly inTurn = oneAtATime();

  constructor(private readonly file: string) {}

  /** Neither starting the thread nor the `preparation` counts against the limit. */
  run(task: Task<Api>, limit: TimeLimit, preparation?: Task<Api>): Promise<unknown> {
    return this.inTurn(() => this.withinLimit(task, limit, preparation));
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
    this.worker = undefined;
  }

  private async withinLimit(task: Task<Api>, { ms, tooSlow }: TimeLimit, preparation?: Task<Api>): Promise<unknown> {
    try {
      const worker = this.worker ?? (await this.start());
      if (preparation) await ask(worker, preparation);
      return await ask(worker, task, AbortSignal.timeout(Math.ceil(ms)));
    } catch (error) {
      await this.close();
      throw (error as NodeJS.ErrnoException).code === "ABORT_ERR" ? new TooSlow(tooSlow) : error;
    }
  }

  private async start(): Promise<Worker> {
    this.worker = new Worker(new URL(this.file, import.meta.url));
    await once(this.worker, "message");
    return this.worker;
  }
}

async function ask(worker: Worker, task: unknown, signal?: AbortSignal): Promise<unknown> {
  worker.postMessage(task);
  const [answer] = await once(worker, "message", { signal });
  return answer;
}

/** The worker's side. */
export function answerTasks(api: Functions): void {
  parentPort?.on("message", async ({ name, args }: Task<Functions>) => {
    parentPort?.postMessage(await api[name]?.(...args));
  });
  parentPort?.postMessage("ready");
}
