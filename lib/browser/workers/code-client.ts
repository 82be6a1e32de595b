import type { CodeChoice } from "@/lib/export/code/kinds";
import { oneAtATime } from "@/lib/loop/one-at-a-time";
import type { Session } from "@/lib/session/types";
import type { CodeApi, HighlightedCode } from "./code.worker";
import { WorkerConnection } from "./connection";

const TIME_LIMIT_MS = 30_000;
const TOO_SLOW = `Writing the code was stopped after ${TIME_LIMIT_MS / 1000} s. A pattern in an output schema may backtrack without end.`;

const worker = new WorkerConnection<CodeApi>(
  () => new Worker(new URL("./code.worker.ts", import.meta.url), { type: "module" }),
);
const inTurn = oneAtATime();

/** One at a time, and nothing for a question that was withdrawn while it waited. Rejects with a message for the user. */
export function writeCodeInWorker(
  session: Session,
  turnId: number | undefined,
  choice: CodeChoice,
  signal: AbortSignal,
): Promise<HighlightedCode> {
  return inTurn(async () => {
    await worker.ready();
    signal.throwIfAborted();
    return worker.callWithin(TIME_LIMIT_MS, TOO_SLOW, (api) => api.write(session, turnId, choice));
  });
}
