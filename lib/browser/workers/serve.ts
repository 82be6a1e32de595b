import { expose } from "comlink";

export interface Served {
  /** Answers once the worker has loaded. */
  ready(): void;
}

/** Offers a worker's functions to its `WorkerConnection`. */
export function serve(api: object): void {
  expose({ ...api, ready: () => undefined } satisfies Served);
}
