import type { Remote } from "comlink";
import { WorkerConnection } from "./connection";

const TIME_LIMIT_MS = 2000;
const EXTRA_MS_PER_CHARACTER = 0.003;

/** Runs tasks in a worker one at a time, so that one that never ends takes no other with it. */
export class StoppableWorker<Api extends { ready(): void }> {
  private readonly worker: WorkerConnection<Api>;
  private last: Promise<unknown> = Promise.resolve();

  constructor(start: () => Worker) {
    this.worker = new WorkerConnection<Api>(start);
  }

  ready(): Promise<unknown> {
    return this.worker.call((api) => (api as Remote<{ ready(): void }>).ready());
  }

  /** The more text `subject` holds, the longer it may take. Rejects, with a message for the user, if it is stopped. */
  run<Result>(subject: unknown, task: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const done = this.last.then(() => this.withinTimeLimit(subject, task));
    this.last = done.catch(() => undefined);
    return done;
  }

  private async withinTimeLimit<Result>(
    subject: unknown,
    task: (api: Remote<Api>) => Promise<Result>,
  ): Promise<Result> {
    const limit = TIME_LIMIT_MS + charactersIn(subject) * EXTRA_MS_PER_CHARACTER;
    const tooSlow = `Checking was stopped after ${Math.round(limit / 1000)} s. A pattern may backtrack without end.`;
    await this.ready();
    return this.worker.callWithin(limit, tooSlow, task);
  }
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + charactersIn(member), 0);
}
