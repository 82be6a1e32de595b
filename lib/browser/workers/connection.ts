import { type Remote, wrap } from "comlink";

import type { Served } from "./serve";

interface Running<Api> {
  worker: Worker;
  api: Remote<Api> & Remote<Served>;
  waiting: Set<(error: Error) => void>;
  loaded?: Promise<void>;
}

/** A worker that starts on first use, and again after it has failed or been ended. */
export class WorkerConnection<Api> {
  private running: Running<Api> | undefined;

  constructor(private readonly start: () => Worker) {}

  /** Rejects if the worker cannot load, where a bare message would wait for ever. */
  call<Result>(task: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    const { api, waiting } = this.ensureRunning();
    return new Promise((resolve, reject) => {
      waiting.add(reject);
      task(api)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  }

  ready(): Promise<void> {
    const running = this.ensureRunning();
    running.loaded ??= this.call(() => running.api.ready());
    return running.loaded;
  }

  /** Ends the worker, and rejects with `tooSlow`, if the task outlasts the limit. Loading the worker does not count. */
  async callWithin<Result>(
    limitMs: number,
    tooSlow: string,
    task: (api: Remote<Api>) => Promise<Result>,
  ): Promise<Result> {
    await this.ready();
    const timer = setTimeout(() => this.end(new Error(tooSlow)), limitMs);
    return this.call(task).finally(() => clearTimeout(timer));
  }

  private ensureRunning(): Running<Api> {
    if (!this.running) {
      const worker = this.start();
      worker.addEventListener("error", () => {
        this.end(
          new Error(
            "A part of Toolfiddle has failed or could not be loaded. Check that this site is reachable, and try again.",
          ),
        );
      });
      this.running = { worker, api: wrap(worker) as Running<Api>["api"], waiting: new Set() };
    }
    return this.running;
  }

  end(reason: Error): void {
    this.running?.worker.terminate();
    for (const reject of this.running?.waiting ?? []) reject(reason);
    this.running = undefined;
  }
}
