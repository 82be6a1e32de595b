import type { MockOutcome } from "@/lib/loop/mocks/mock";
import type { Runner } from "@/lib/loop/runner";
import { checkLimit, mockLimit } from "@/lib/loop/time-limits";
import type { Outgoing } from "@/lib/models/address";
import { composeRequest } from "@/lib/models/compose/compose";
import { type SendOptions, type Sent, sendRequest } from "@/lib/models/send";
import type { Checked, CheckName, Subject } from "@/lib/rules/checks";
import type { Reading } from "@/lib/wire/reading";
import { textOfPart } from "@/lib/wire/replay";
import type { StoppableThread } from "../thread";
import type { WorkerApi } from "./runner.worker";

/** It has no `realTools`, so nothing can reach an MCP server. */
export function commandRunner(thread: StoppableThread<WorkerApi>, timeoutSeconds: number): Runner {
  return {
    compose: composeRequest,
    send: (outgoing, body, options) => sendWithin(timeoutSeconds, outgoing, body, options),
    check: <Name extends CheckName>(name: Name, subject: Subject<Name>) =>
      thread.run({ name: "runCheck", args: [name, subject] }, checkLimit(subject)) as Promise<Checked<Name>>,
    async evaluateMock(request) {
      const { kind } = request.mock;
      try {
        const task = thread.run({ name: "evaluateMock", args: [request] }, mockLimit(kind), {
          name: "prepareFor",
          args: [kind],
        });
        return (await task) as MockOutcome;
      } catch (error) {
        return { kind: "failed", message: (error as Error).message };
      }
    },
  };
}

/** The clock starts again whenever the turn grows. A keep-alive is not the model speaking. */
async function sendWithin(seconds: number, outgoing: Outgoing, body: string, options: SendOptions): Promise<Sent> {
  const request = new AbortController();
  const stop = (): void => request.abort();
  const timer = setTimeout(stop, seconds * 1000);
  options.signal.addEventListener("abort", stop);
  let said = 0;
  try {
    const sent = await sendRequest(outgoing, body, {
      signal: request.signal,
      outsidePage: true,
      onProgress(progress) {
        const length = lengthOf(progress.reading);
        if (length > said) timer.refresh();
        said = Math.max(said, length);
        options.onProgress(progress);
      },
    });
    if (sent.ending.kind !== "stopped" || options.signal.aborted) return sent;
    return { ...sent, ending: { kind: "interrupted", detail: `The model was silent for ${seconds} s.` } };
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener("abort", stop);
  }
}

function lengthOf(reading: Reading | undefined): number {
  const texts = (reading?.parts ?? []).map(textOfPart);
  return texts.reduce((sum, text) => sum + text.length, texts.length);
}
