import type { Checked, CheckName, Subject } from "@/lib/rules/checks";
import type { CheckApi } from "./check.worker";
import { StoppableWorker } from "./stoppable";

export class Checker extends StoppableWorker<CheckApi> {
  constructor() {
    super(() => new Worker(new URL("./check.worker.ts", import.meta.url), { type: "module" }));
  }

  check<Name extends CheckName>(name: Name, subject: Subject<Name>): Promise<Checked<Name>> {
    return this.run<unknown>(subject, (api) => api.runCheck(name, subject)) as Promise<Checked<Name>>;
  }
}
