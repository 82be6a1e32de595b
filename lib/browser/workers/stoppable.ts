import type { Remote } from "comlink";
import { oneAtATime } from "@/lib/loop/one-at-a-time";
import { checkLimit } from "@/lib/loop/time-limits";
import { WorkerConnection } from "./connection";

/** Runs tasks in a worker one at a time, so that one that never ends takes no other with it. */
export class StoppableWorker<Api> {
  private readonly worker: WorkerConnection<Api>;
  private readonly inTurn = oneAtATime();

  constructor(start: () => Worker) {
    this.worker = new WorkerConnection<Api>(start);
  }

  ready(): Promise<void> {
    return this.worker.ready();
  }

  /** The more text `subject` holds, the longer it may take. Rejects, with a message for the user, if it is stopped. */
  run<Result>(subject: unknown, task: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { ms, tooSlow } = checkLimit(subject);
    return this.inTurn(() => this.worker.callWithin(ms, tooSlow, task));
  }
}
