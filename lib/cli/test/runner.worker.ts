import { parentPort } from "node:worker_threads";
import { evaluateMock, prepareFor } from "@/lib/loop/mocks/evaluate";
import { runCheck } from "@/lib/rules/checks";

const api = { ready: (): void => undefined, runCheck, prepareFor, evaluateMock };

export type WorkerApi = typeof api;

parentPort?.on("message", async ({ name, args }: { name: keyof WorkerApi; args: unknown[] }) => {
  parentPort?.postMessage(await (api[name] as (...args: unknown[]) => unknown)(...args));
});
