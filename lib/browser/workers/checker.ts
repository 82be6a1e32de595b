import type { Checked, CheckName, Subject } from "@/lib/rules/checks";
import type { CheckApi } from "./check.worker";
import { WorkerConnection } from "./connection";

const TIME_LIMIT_MS = 2000;
const EXTRA_MS_PER_CHARACTER = 0.003;

/** Runs checks in a worker of its own, one at a time, so that one that never ends takes no other with it. */
export class Checker {
  private readonly worker = new WorkerConnection<CheckApi>(
    () => new Worker(new URL("./check.worker.ts", import.meta.url), { type: "module" }),
  );
  private last: Promise<unknown> = Promise.resolve();

  ready(): Promise<void> {
    return this.worker.call((api) => api.ready());
  }

  /** Rejects, with a message for the user, if the check had to be stopped. */
  check<Name extends CheckName>(name: Name, subject: Subject<Name>): Promise<Checked<Name>> {
    const checked = this.last.then(() => this.withinTimeLimit(name, subject));
    this.last = checked.catch(() => undefined);
    return checked;
  }

  private async withinTimeLimit<Name extends CheckName>(name: Name, subject: Subject<Name>): Promise<Checked<Name>> {
    const limit = TIME_LIMIT_MS + charactersIn(subject) * EXTRA_MS_PER_CHARACTER;
    const tooSlow = `Checking was stopped after ${Math.round(limit / 1000)} s. A pattern may backtrack without end.`;
    await this.ready();
    const timer = setTimeout(() => this.worker.end(new Error(tooSlow)), limit);
    try {
      return (await this.worker.call<unknown>((api) => api.runCheck(name, subject))) as Checked<Name>;
    } finally {
      clearTimeout(timer);
    }
  }
}

function charactersIn(value: unknown): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce((sum: number, member) => sum + charactersIn(member), 0);
}
